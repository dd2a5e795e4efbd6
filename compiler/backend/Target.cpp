// The machine that lowgo generates code for, and the attributes that keep LLVM to Go's rules on it.
#include "backend/Target.h"

#include "backend/Backend.h"
#include "backend/Calls.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace lowgo::backend {
namespace {

constexpr const char *tuning[] = {
    "lowgo",
    // Its guess that branches beat conditional moves halves the speed of loops such as an edit distance.
    "-x86-cmov-converter=false",
    // A conditional store is usually a rare one, as in keeping a maximum, and costs more when made always.
    "-simplifycfg-hoist-cond-stores=false",
    // Each comparison costs the square of the facts known above it, which a long else-if chain piles up.
    "-constraint-elimination-max-rows=100",
    // Scheduling a block costs the square of the accesses to memory that it tells apart.
    "-dag-maps-huge-region=128",
    // Converting an integer to a float waits for the register's old value. LLVM clears it first only if it
    // sees a recent write, and it cannot see the caller's, which may end a long computation.
    "-partial-reg-update-clearance=1000000000",
    "-undef-reg-clearance=1000000000",
};

llvm::CodeGenOptLevel codeGenLevel(int level) { return static_cast<llvm::CodeGenOptLevel>(level); }

/// Calls from different lines must stay apart, or tracebacks could not tell which one ran.
void keepCallsApart(llvm::Function &function) {
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (isRealCall(instruction) && instruction.getDebugLoc())
      llvm::cast<llvm::CallBase>(instruction).setCannotMerge();
}

} // namespace

void initialize() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeX86AsmParser();
  llvm::cl::ParseCommandLineOptions(std::size(tuning), tuning);
  llvm::cl::ParseCommandLineOptions(1, tuning, "", nullptr, nullptr, "LOWGO_LLVM_FLAGS");
}

std::optional<std::string> resolveCpu(llvm::StringRef name) {
  if (name == "native")
    name = llvm::sys::getHostCPUName();
  if (llvm::X86::parseArchX86(name, /*Only64Bit=*/true) == llvm::X86::CK_None)
    return std::nullopt;
  // The runtime is built for x86-64-v2, so the one level below it would gain nothing.
  return name == "x86-64" ? "x86-64-v2" : name.str();
}

llvm::TargetLibraryInfoImpl availableRoutines(const llvm::Triple &triple) {
  llvm::TargetLibraryInfoImpl routines(triple);
  routines.disableAllFunctions();
  for (llvm::LibFunc routine : {llvm::LibFunc_memcpy, llvm::LibFunc_memmove, llvm::LibFunc_memset,
                                llvm::LibFunc_memcmp, llvm::LibFunc_bcmp, llvm::LibFunc_memchr})
    routines.setAvailable(routine);
  return routines;
}

Backend::Backend(const Options &options) : options(options) {
  llvm::Triple triple("x86_64-unknown-linux-gnu");
  std::string error;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
  llvm::TargetOptions settings;
  settings.FunctionSections = true;
  settings.DataSections = true;
  settings.SeparateNamedSections = true;
  settings.UniqueSectionNames = false;
  settings.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  settings.ForceDwarfFrameSection = options.forDebugger;
  settings.MCOptions.AsmVerbose = true;
  machine.reset(target->createTargetMachine(triple, options.cpu, "", settings, llvm::Reloc::Static,
                                            llvm::CodeModel::Small, codeGenLevel(options.level)));
}

Backend::~Backend() = default;

void Backend::setTargetAttributes(llvm::Module &module) const {
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  llvm::AttrBuilder attributes(module.getContext());
  attributes.addAttribute("target-cpu", options.cpu);
  // The x86-64-vN levels are otherwise tuned for the oldest processors that have their features.
  if (llvm::StringRef(options.cpu).starts_with("x86-64"))
    attributes.addAttribute("tune-cpu", "generic");
  // The unwinder needs every frame, and finds a landing pad's RSP at a fixed distance from RBP.
  attributes.addAttribute("frame-pointer", "all");
  attributes.addAttribute("disable-tail-calls", "true");
  attributes.addAttribute("no-realign-stack");
  attributes.addAttribute(llvm::Attribute::NoRedZone);
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.addFnAttrs(attributes);
    keepCallsApart(function);
  }
  for (llvm::GlobalValue &value : module.global_values())
    value.setDSOLocal(!value.hasExternalWeakLinkage() && !value.getName().starts_with("llvm."));
}

} // namespace lowgo::backend
