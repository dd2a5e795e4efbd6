// The walk goes outwards, and restores the saved registers as unwinding would. So each frame is asked only
// about its own values, wherever its callees have put them.
#include "collector/StackScanner.h"

#include "scheduler/Stack.h"

namespace lowgo::collector {
namespace {

using platform::Segment;
using scheduler::MachineFrame;

constexpr Word wordBytes = sizeof(Word);

LOWGO_NOINLINE FrameRule decodeRule(Word pc) {
  FrameRule rule{static_cast<std::uint32_t>(pc), 0, 0, 0, {}, {}, FrameRule::Assembly};
  const abi::FrameInfo function = abi::FrameInfo::find(pc - 1);
  if (!function)
    return rule;
  rule.kind = function.hasLiveness() ? FrameRule::Compiled : FrameRule::Unknown;
  const auto [dead, gap] = function.hasLiveness() ? function.skippableAt(pc - 1) : abi::Skippable();
  rule.gap = gap;
  rule.frameBytes = function.frameBytes;
  rule.deadRegisters = dead & abi::savedRegisterPlaces;
  rule.skippedWords = dead >> abi::SavedRegisterCount;
  std::ranges::copy(function.slots, rule.slots);
  for (Word slot : rule.slots)
    rule.skippedWords |= slot ? abi::Places{1} << (slot - 1) : 0;
  return rule;
}

/// A place in a stack, below which all has been dealt with.
class StackWalk {
public:
  StackWalk(Marker &marker, const platform::Context &context)
      : frame{context.pc, context.rbp}, marker(marker), segment(context.segment),
        low(addressOf(&context + 1)),
        registers{context.rbx, context.r12, context.r13, context.r14, context.r15} {}

  /// False if the frame is not where the rule expects it.
  bool addFrame(const FrameRule &rule) {
    if (frame.pc == addressOf(lowgo_morestackReturn))
      leaveSegment();
    if (rule.kind == FrameRule::Compiled && frame.base - rule.frameBytes == low)
      addCompiledFrame(rule);
    else if (rule.kind == FrameRule::Assembly && frame.base >= low && frame.base < addressOf(segment))
      addAssemblyFrame();
    else
      return false;
    low = frame.base + 2 * wordBytes;
    frame = frame.caller();
    return true;
  }

  /// Takes every word that is left.
  void addRest() {
    if (!frame.isBottom())
      addRegisters(0);
    while (segment)
      leaveSegment();
  }

  MachineFrame frame;

private:
  void leaveSegment() {
    marker.addRange(low, addressOf(segment) - low);
    low = segment->callerFrame;
    segment = segment->previous;
  }

  void addRegisters(abi::Places dead) {
    Word live[abi::SavedRegisterCount];
    for (Word index = 0; index < abi::SavedRegisterCount; ++index)
      live[index] = dead >> index & 1 ? 0 : registers[index];
    marker.scanRange(addressOf(live), sizeof live);
  }

  /// Words are numbered downwards from the frame's base.
  void addWords(Word first, Word limit) {
    marker.addRange(frame.base - (limit * wordBytes), (limit - first) * wordBytes);
  }

  void addCompiledFrame(const FrameRule &rule) {
    addRegisters(rule.deadRegisters);
    const Word *base = pointerTo<Word>(frame.base);
    const Word nearWords = std::min<Word>(rule.frameBytes / wordBytes, abi::frameWordCount);
    Word live[abi::frameWordCount];
    for (Word index = 0; index < nearWords; ++index)
      live[index] = rule.skippedWords >> index & 1 ? 0 : *(base - 1 - index);
    marker.scanRange(addressOf(live), nearWords * wordBytes);
    const abi::Gap gap = rule.gap.words ? rule.gap : abi::Gap{static_cast<std::uint32_t>(nearWords), 0};
    addWords(nearWords, gap.start);
    addWords(gap.start + gap.words, rule.frameBytes / wordBytes);
    for (Word index = 0; index < abi::SavedRegisterCount; ++index)
      if (rule.slots[index])
        registers[index] = *(base - rule.slots[index]);
  }

  /// Assembly leaves its caller's saved registers alone, or keeps them in its frame.
  void addAssemblyFrame() {
    // A function that yields in its prologue has no frame yet, and its closure is in a saved register.
    if (frame.isInMorestack() && frame.pc != addressOf(lowgo_morestackReturn))
      addRegisters(0);
    marker.addRange(low, frame.base - low);
  }

  Marker &marker;
  const Segment *segment;
  Word low;
  Word registers[abi::SavedRegisterCount];
};

} // namespace

const FrameRule &StackScanner::ruleAt(Word pc) {
  FrameRule &rule = rules[(pc ^ pc / cachedRules) % cachedRules];
  if (rule.pc != pc)
    rule = decodeRule(pc);
  return rule;
}

void StackScanner::add(Marker &marker, const platform::Context &context) {
  StackWalk walk(marker, context);
  const Word most = std::min(framesLeft, framesPerStack);
  Word frames = 0;
  while (frames < most && !walk.frame.isBottom() && walk.addFrame(ruleAt(walk.frame.pc)))
    ++frames;
  framesLeft -= frames;
  walk.addRest();
}

} // namespace lowgo::collector
