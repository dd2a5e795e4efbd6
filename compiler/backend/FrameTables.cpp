#include "backend/FrameTables.h"

#include "abi/FrameTable.h"
#include "backend/Liveness.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/LEB128.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

constexpr int wordBytes = 8;
constexpr int addressBytes = 4;

/// The sources and positions of one function's record.
class Positions {
public:
  using Source = std::pair<const DISubprogram *, const DIFile *>;

  /// `function` is null in the runtime's C++.
  explicit Positions(const DISubprogram *function) {
    sources.insert({{function, function ? function->getFile() : nullptr}, 0});
  }

  /// Without a location, this is the function's first line.
  std::string encode(const DILocation *location) {
    if (!location)
      return {0, 0};
    const std::int64_t startLine = location->getScope()->getSubprogram()->getLine();
    std::string bytes;
    raw_string_ostream out(bytes);
    encodeULEB128(contextOf(*location), out);
    encodeSLEB128(location->getLine() ? location->getLine() - startLine : 0, out);
    return bytes;
  }

  MapVector<Source, unsigned> sources;
  std::string contexts;

private:
  unsigned contextOf(const DILocation &location) {
    const Source written{location.getScope()->getSubprogram(), location.getFile()};
    const unsigned source = sources.try_emplace(written, sources.size()).first->second;
    const DILocation *call = location.getInlinedAt();
    if (source == 0 && !call)
      return 0;
    std::string bytes;
    raw_string_ostream out(bytes);
    encodeULEB128((2 * source) + (call ? 1 : 0), out);
    if (call)
      out << encode(call);
    auto [entry, isNew] = contextNumbers.try_emplace(bytes, 1 + contexts.size());
    if (isNew)
      contexts += bytes;
    return entry->second;
  }

  StringMap<unsigned> contextNumbers;
};

/// Code whose calls all leave the same places live.
struct Stretch {
  MCSymbol *end;
  abi::Places live;
};

/// The bits of `places` at the places of `tracked`, moved together.
std::uint64_t packBits(abi::Places places, abi::Places tracked) {
  std::uint64_t packed = 0;
  for (std::uint64_t bit = 1; tracked != 0; tracked &= tracked - 1, bit <<= 1)
    packed |= places & tracked & -tracked ? bit : 0;
  return packed;
}

struct Site {
  MCSymbol *end;
  MCSymbol *pad;
  std::string position;
};

using Blocks = SmallPtrSet<const MachineBasicBlock *, 16>;

Blocks blocksInLoops(const MachineFunction &function) {
  Blocks blocks;
  for (auto component = scc_begin(&function); !component.isAtEnd(); ++component)
    if (component.hasCycle())
      blocks.insert_range(*component);
  return blocks;
}

/// Tracebacks need the position of each call. Profiles need that of whatever takes time, but a position for
/// every instruction would take too much room. Outside loops, it takes two to get one.
bool needsOwnPosition(const MachineInstr &instruction, const Blocks &inLoops) {
  // Inline assembly may switch goroutines, which leaves a return address as a call does.
  if (instruction.isCall() || instruction.isInlineAsm())
    return true;
  const DebugLoc &location = instruction.getDebugLoc();
  if (!location || location.getLine() == 0 || instruction.isMetaInstruction() || instruction.isMoveReg() ||
      instruction.isMoveImmediate() || instruction.isUnconditionalBranch())
    return false;
  const MachineInstr *next = instruction.getNextNode();
  return inLoops.contains(instruction.getParent()) || (next && next->getDebugLoc() == location);
}

class FrameTableWriter final : public AsmPrinterHandler {
public:
  FrameTableWriter(AsmPrinter &printer, FrameSizes *frameSizes)
      : printer(printer), out(*printer.OutStreamer), context(printer.OutContext), frameSizes(frameSizes) {}

  void beginFunction(const MachineFunction *function) override {
    entry = emitLabel();
    positions.emplace(function->getFunction().getSubprogram());
    sites.clear();
    stretches.clear();
    inLoops = blocksInLoops(*function);
    liveness = findLiveness(*function);
    padsFrom.clear();
    for (const LandingPadInfo &pad : function->getLandingPads()) {
      for (MCSymbol *begin : pad.BeginLabels)
        padsFrom[begin] = pad.LandingPadLabel;
      for (MCSymbol *end : pad.EndLabels)
        padsFrom[end] = nullptr;
    }
  }

  void beginInstruction(const MachineInstr *instruction) override {
    if (instruction->isEHLabel())
      currentPad = padsFrom.lookup(instruction->getOperand(0).getMCSymbol());
    else if (needsOwnPosition(*instruction, inLoops))
      enterSite(instruction->getDebugLoc().get());
    if (auto found = liveness.liveAfter.find(instruction); found != liveness.liveAfter.end())
      enterStretch(found->second);
  }

  void markFunctionEnd() override {
    // A call that never returns may be the last instruction, and its return address must still be ours.
    constexpr int breakpoint = 0xcc;
    out.emitIntValue(breakpoint, 1);
    if (sites.empty())
      sites.push_back({nullptr, nullptr, positions->encode(nullptr)});
    if (stretches.empty())
      enterStretch(0);
    sites.back().end = stretches.back().end = emitLabel();
  }

  void endFunction(const MachineFunction *function) override {
    if (frameSizes)
      (*frameSizes)[function->getName()] = function->getFrameInfo().getStackSize() + wordBytes;
    const auto &code = static_cast<const MCSectionELF &>(entry->getSection());
    out.pushSection();
    switchToSectionLinkedTo(code, abi::frameRecordSection);
    MCSymbol *record = emitLabel();
    emitRecord(*function);
    switchToSectionLinkedTo(code, abi::frameIndexSection);
    out.emitSymbolValue(entry, addressBytes);
    out.emitSymbolValue(record, addressBytes);
    out.popSection();
  }

  void endModule() override {
    if (context.getAsmInfo()->usesCFIForEH())
      out.emitCFISections(/*EH=*/false, /*Debug=*/true, /*SFrame=*/false);
    out.switchSection(context.getELFSection(".rodata.str1.1", ELF::SHT_PROGBITS,
                                            ELF::SHF_ALLOC | ELF::SHF_MERGE | ELF::SHF_STRINGS, 1));
    for (auto [text, label] : strings) {
      out.emitLabel(label);
      out.emitBytes(text);
      out.emitIntValue(0, 1);
    }
  }

private:
  MCSymbol *emitLabel() {
    MCSymbol *label = context.createTempSymbol();
    out.emitLabel(label);
    return label;
  }

  void enterSite(const DILocation *location) {
    Site site{nullptr, currentPad, positions->encode(location)};
    if (!sites.empty() && sites.back().pad == site.pad && sites.back().position == site.position)
      return;
    if (!sites.empty())
      sites.back().end = emitLabel();
    sites.push_back(std::move(site));
  }

  void enterStretch(abi::Places live) {
    if (!stretches.empty() && stretches.back().live == live)
      return;
    if (!stretches.empty())
      stretches.back().end = emitLabel();
    stretches.push_back({nullptr, live});
  }

  /// The linker keeps such a section with `code`, and orders it by that one's address.
  void switchToSectionLinkedTo(const MCSectionELF &code, StringRef name) {
    unsigned flags = ELF::SHF_ALLOC | ELF::SHF_LINK_ORDER | (code.getFlags() & ELF::SHF_GROUP);
    out.switchSection(context.getELFSection(name, ELF::SHT_PROGBITS, flags, 0, code.getGroup(),
                                            code.isComdat(), MCSection::NonUniqueID,
                                            reinterpret_cast<const MCSymbolELF *>(printer.CurrentFnSym)));
  }

  void emitRecord(const MachineFunction &function) {
    const MachineFrameInfo &frame = function.getFrameInfo();
    bool hasPads = function.getFunction().hasPersonalityFn();
    printer.emitLabelDifferenceAsULEB128(sites.back().end, entry);
    out.emitULEB128IntValue(std::max<std::uint64_t>(frame.getStackSize(), wordBytes) - wordBytes);
    emitSavedRegisters(frame, hasPads ? abi::hasPadsFlag : 0);
    out.emitULEB128IntValue(positions->sources.size());
    out.emitULEB128IntValue(positions->contexts.size());
    MCSymbol *livenessStart = context.createTempSymbol();
    MCSymbol *livenessEnd = context.createTempSymbol();
    printer.emitLabelDifferenceAsULEB128(livenessEnd, livenessStart);
    for (const auto &[source, index] : positions->sources)
      emitSource(source, function.getName());
    out.emitBytes(positions->contexts);
    out.emitLabel(livenessStart);
    if (liveness.tracked != 0)
      emitStretches();
    out.emitLabel(livenessEnd);
    emitSites(hasPads);
  }

  void emitStretches() {
    out.emitULEB128IntValue(liveness.tracked);
    out.emitULEB128IntValue(liveness.gap.start);
    out.emitULEB128IntValue(liveness.gap.words);
    const MCSymbol *start = entry;
    for (const Stretch &stretch : stretches) {
      printer.emitLabelDifferenceAsULEB128(stretch.end, start);
      start = stretch.end;
      out.emitULEB128IntValue(packBits(stretch.live, liveness.tracked));
    }
  }

  void emitSites(bool hasPads) {
    const MCSymbol *start = entry;
    for (const Site &site : sites) {
      printer.emitLabelDifferenceAsULEB128(site.end, start);
      if (hasPads && site.pad)
        printer.emitLabelDifferenceAsULEB128(site.pad, entry);
      else if (hasPads)
        out.emitULEB128IntValue(0);
      out.emitBytes(site.position);
      start = site.end;
    }
  }

  void emitSavedRegisters(const MachineFrameInfo &frame, unsigned flags) {
    // Offsets count from above the return address, which is two words above RBP.
    constexpr int wordsAboveFrame = 2;
    std::string slots;
    for (auto [bit, name] : enumerate(savedRegisterNames))
      for (const CalleeSavedInfo &saved : frame.getCalleeSavedInfo())
        if (StringRef(name) == context.getRegisterInfo()->getName(saved.getReg())) {
          flags |= 1U << bit;
          slots +=
              static_cast<char>(-frame.getObjectOffset(saved.getFrameIdx()) / wordBytes - wordsAboveFrame);
        }
    out.emitIntValue(flags, 1);
    out.emitBytes(slots);
  }

  void emitSource(Positions::Source source, StringRef symbol) {
    auto [function, file] = source;
    emitString(function ? function->getName() : symbol);
    emitString(file ? file->getFilename() : "");
    unsigned flags = abi::Source::Native;
    if (function)
      flags = function->getLine() << abi::Source::flagBits |
              (function->isArtificial() ? abi::Source::Wrapper : 0);
    out.emitInt32(flags);
  }

  void emitString(StringRef text) {
    MCSymbol *&label = strings[text];
    if (!label)
      label = context.createTempSymbol();
    out.emitSymbolValue(label, addressBytes);
  }

  AsmPrinter &printer;
  MCStreamer &out;
  MCContext &context;
  FrameSizes *frameSizes;
  MapVector<StringRef, MCSymbol *> strings;

  // The function being printed.
  MCSymbol *entry = nullptr;
  std::optional<Positions> positions;
  std::vector<Site> sites;
  Blocks inLoops;
  Liveness liveness;
  std::vector<Stretch> stretches;
  /// The landing pad, or null, of the calls that follow each label.
  DenseMap<const MCSymbol *, MCSymbol *> padsFrom;
  MCSymbol *currentPad = nullptr;
};

} // namespace

void addFrameTableWriter(AsmPrinter &printer, FrameSizes *frameSizes) {
  printer.addAsmPrinterHandler(std::make_unique<FrameTableWriter>(printer, frameSizes));
}

} // namespace lowgo::backend
