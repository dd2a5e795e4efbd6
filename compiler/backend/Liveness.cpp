// A backward data flow over the final instructions. LLVM never takes the address of a spill slot, and reaches
// it only at a constant distance from RBP. A variable's own slot may be reached through a pointer, so it
// counts as live throughout, unless its type has no addresses. When in doubt, an instruction reads a place
// and does not overwrite it.
#include "backend/Liveness.h"

#include "abi/Marks.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Instructions.h"

namespace lowgo::backend {
namespace {

using namespace llvm;
using abi::Places;

constexpr std::int64_t wordBytes = 8;
/// LLVM counts offsets from above the return address.
constexpr std::int64_t bytesAboveRbp = 2 * wordBytes;

/// The words that overlap the bytes from `begin` to `end`, which count from RBP.
Places wordsBetween(std::int64_t begin, std::int64_t end) {
  Places words = 0;
  const std::int64_t limit = std::min<std::int64_t>(divideCeilSigned(-begin, wordBytes), abi::frameWordCount);
  for (std::int64_t word = std::max<std::int64_t>(-end, 0) / wordBytes; word < limit; ++word)
    words |= abi::placeOfWord(word);
  return words;
}

bool isMarkedAsWithoutAddresses(const MachineFrameInfo &frame, int object) {
  const AllocaInst *variable = frame.getObjectAllocation(object);
  return variable && variable->hasMetadata(abi::noAddressesMark);
}

/// Sorts the words of a frame by what they can hold.
class FrameLayout {
public:
  explicit FrameLayout(const MachineFrameInfo &frame) : frame(frame) {
    const std::int64_t bottom = wordBytes - static_cast<std::int64_t>(frame.getStackSize());
    const auto argumentBytes = static_cast<std::int64_t>(frame.getMaxCallFrameSize());
    tracked = wordsBetween(bottom, 0) & ~wordsBetween(bottom, bottom + argumentBytes);
    const auto objects = seq(frame.getObjectIndexBegin(), frame.getObjectIndexEnd());
    // LLVM may have put a variable that has no slot left into that of any other.
    const bool trustsMarks = none_of(objects, [&](int object) {
      return frame.isDeadObjectIndex(object) && frame.getObjectAllocation(object) &&
             !isMarkedAsWithoutAddresses(frame, object);
    });
    for (const int object : objects)
      if (!frame.isDeadObjectIndex(object))
        add(object, trustsMarks && isMarkedAsWithoutAddresses(frame, object));
  }

  Places tracked = 0; ///< Spill slots, padding and variables without addresses.
  Places spills = 0;
  abi::Gap gap;

private:
  void add(int object, bool isWithoutAddresses) {
    const std::int64_t begin = frame.getObjectOffset(object) + bytesAboveRbp;
    const std::int64_t end = begin + frame.getObjectSize(object);
    if (isWithoutAddresses)
      offerGap(std::max<std::int64_t>(divideCeilSigned(-end, wordBytes), abi::frameWordCount),
               -begin / wordBytes);
    else if (frame.isSpillSlotObjectIndex(object) && !frame.isFixedObjectIndex(object))
      spills |= wordsBetween(begin, end);
    else
      tracked &= ~wordsBetween(begin, end);
  }

  /// The tables have room for the largest only.
  void offerGap(std::int64_t start, std::int64_t limit) {
    if (limit - start > gap.words)
      gap = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(limit - start)};
  }

  const MachineFrameInfo &frame;
};

/// What one instruction does to the places.
struct Step {
  Places reads = 0;
  Places overwrites = 0;
  const MachineInstr *safepoint = nullptr;
};

class Analysis {
public:
  explicit Analysis(const MachineFunction &function)
      : function(function), registers(*function.getSubtarget().getRegisterInfo()),
        layout(function.getFrameInfo()), framePointer(registers.getFrameRegister(function)),
        steps(function.getNumBlockIDs()), liveIn(function.getNumBlockIDs()) {
    for (const MachineBasicBlock &block : function)
      listSteps(block);
  }

  Liveness run() {
    Liveness result{abi::savedRegisterPlaces | layout.tracked, layout.gap};
    for (bool hasChanged = true; std::exchange(hasChanged, false);)
      for (const MachineBasicBlock &block : reverse(function)) {
        const Places live = flowThrough(block, result);
        hasChanged |= std::exchange(liveIn[block.getNumber()], live) != live;
      }
    return result;
  }

private:
  void listSteps(const MachineBasicBlock &block) {
    bool mayHaveLeft = false; // Threaded dispatch leaves branches in the middle of a block.
    for (const MachineInstr &instruction : block) {
      Step step = stepOf(instruction);
      mayHaveLeft |= instruction.isBranch();
      if (mayHaveLeft)
        step.overwrites = 0;
      if (step.reads || step.overwrites || step.safepoint)
        steps[block.getNumber()].push_back(step);
    }
  }

  Places flowThrough(const MachineBasicBlock &block, Liveness &result) const {
    Places live = 0;
    Places liveInPad = 0;
    for (const MachineBasicBlock *successor : block.successors())
      (successor->isEHPad() ? liveInPad : live) |= liveIn[successor->getNumber()];
    bool neverReturns = block.succ_empty() && !block.isReturnBlock();
    for (const Step &step : reverse(steps[block.getNumber()])) {
      if (step.safepoint) {
        live |= liveInPad;
        // A failed check needs nothing any more, and there are very many of those.
        if (!std::exchange(neverReturns, false) || live != 0)
          result.liveAfter[step.safepoint] = live;
      }
      live = (live & ~step.overwrites) | step.reads;
    }
    return live;
  }

  Step stepOf(const MachineInstr &instruction) {
    Step step;
    if (instruction.isDebugInstr())
      return step;
    // Inline assembly that switches goroutines is said to write memory.
    if (instruction.isCall() || (instruction.isInlineAsm() && instruction.mayStore()))
      step.safepoint = &instruction;
    for (const MachineOperand &operand : instruction.operands()) {
      if (!operand.isReg() || !operand.getReg())
        continue;
      if (operand.getReg() == framePointer)
        addFrameAccess(step, instruction, operand.getOperandNo());
      else
        addRegisterAccess(step, operand);
    }
    step.reads &= abi::savedRegisterPlaces | layout.spills;
    return step;
  }

  void addRegisterAccess(Step &step, const MachineOperand &operand) {
    const auto [place, isWhole] = placeOf(operand.getReg());
    if (operand.readsReg())
      step.reads |= place;
    else if (operand.isDef() && isWhole)
      step.overwrites |= place;
  }

  /// An x86 address is five operands: base, scale, index, displacement and segment.
  static void addFrameAccess(Step &step, const MachineInstr &instruction, unsigned base) {
    constexpr unsigned displacement = 3;
    if (base + displacement >= instruction.getNumOperands() ||
        !instruction.getOperand(base + displacement).isImm())
      return;
    constexpr std::int64_t widestAccess = 64;
    const std::int64_t begin = instruction.getOperand(base + displacement).getImm();
    const LocationSize size = instruction.hasOneMemOperand() ? instruction.memoperands().front()->getSize()
                                                             : LocationSize::afterPointer();
    const bool isExact = size.isPrecise() && !instruction.getOperand(base + 2).getReg();
    const std::int64_t bytes =
        isExact ? static_cast<std::int64_t>(size.getValue().getFixedValue()) : widestAccess;
    if (instruction.mayLoad() || instruction.isInlineAsm() || instruction.isFakeUse())
      step.reads |= wordsBetween(begin, begin + bytes);
    // A spill of fewer bytes starts a new value too, but only whole words are trusted.
    else if (instruction.mayStore() && isExact && begin % wordBytes == 0 && bytes % wordBytes == 0)
      step.overwrites |= wordsBetween(begin, begin + bytes);
  }

  /// The saved register that `part` belongs to, if any, and whether writing `part` replaces all of it.
  std::pair<Places, bool> placeOf(MCRegister part) {
    auto [known, isNew] = knownRegisters.try_emplace(part);
    if (!isNew)
      return known->second;
    constexpr unsigned zeroExtendedBits = 32;
    for (const MCRegister whole : registers.superregs_inclusive(part))
      for (auto [bit, name] : enumerate(savedRegisterNames))
        if (StringRef(name) == registers.getName(whole))
          known->second = {Places{1} << bit,
                           whole == part || registers.getSubRegIdxSize(
                                                registers.getSubRegIndex(whole, part)) == zeroExtendedBits};
    return known->second;
  }

  const MachineFunction &function;
  const TargetRegisterInfo &registers;
  const FrameLayout layout;
  const Register framePointer;
  std::vector<SmallVector<Step, 0>> steps; ///< These two go by the number of the block.
  std::vector<Places> liveIn;
  DenseMap<MCRegister, std::pair<Places, bool>> knownRegisters;
};

} // namespace

Liveness findLiveness(const MachineFunction &function) {
  const MachineFrameInfo &frame = function.getFrameInfo();
  if (frame.hasVarSizedObjects() || function.exposesReturnsTwice())
    return {};
  return Analysis(function).run();
}

} // namespace lowgo::backend
