// LLVM's code generator, assembled by hand so that lowgo's frame tables replace the unwind tables of C++.
#include "backend/Backend.h"
#include "backend/BasePointers.h"
#include "backend/FrameTables.h"
#include "backend/Prologues.h"
#include "backend/Target.h"
#include "backend/ThreadedDispatch.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/StackProtector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace lowgo::backend {
namespace {

/// This note makes lld rewrite the prologue of each function that calls one without a stack check.
/// The table of section names ends the object, so the last match is the name.
void disableSplitStackNote(std::string &object) {
  constexpr std::string_view note = ".note.GNU-split-stack";
  if (std::size_t place = object.rfind(note); place != std::string::npos)
    object.replace(place, std::size(".note.GNU") - 1, ".note.off");
}

} // namespace

std::string Backend::emit(llvm::Module &module, Format format, FrameSizes *frameSizes,
                          llvm::function_ref<void(llvm::AsmPrinter &)> addHandlers) {
  llvm::SmallString<0> buffer;
  llvm::raw_svector_ostream out(buffer);
  {
    llvm::legacy::PassManager passes;
    passes.add(new llvm::TargetLibraryInfoWrapperPass(availableRoutines(machine->getTargetTriple())));
    passes.add(new llvm::RuntimeLibraryInfoWrapper(machine->getTargetTriple()));
    auto *moduleInfo = new llvm::MachineModuleInfoWrapperPass(machine.get());
    llvm::TargetPassConfig *config = machine->createPassConfig(passes);
    config->setDisableVerify(true);
    passes.add(config);
    passes.add(moduleInfo);
    if (options.level > 0) // That is the last pass on IR.
      config->insertPass(&llvm::StackProtector::ID, createBasePointerPass());
    config->addISelPasses();
    passes.add(createFakeUsePinningPass());
    // Too late now for LLVM to drop the landing pads, and in time to leave out .eh_frame.
    if (!options.forDebugger)
      const_cast<llvm::MCAsmInfo *>(machine->getMCAsmInfo())
          ->setExceptionsType(llvm::ExceptionHandling::None);
    // A base pointer that is kept for the collector must be seen to be read: see Liveness.h.
    config->disablePass(&llvm::RemoveLoadsIntoFakeUsesID);
    // A fault in any access must find its function's frame complete.
    config->disablePass(&llvm::ShrinkWrapID);
    if (!options.forDebugger) // It would track variables even where none is described.
      config->disablePass(&llvm::LiveDebugValuesID);
    config->addMachinePasses();
    config->setInitialized();
    if (options.level > 0)
      passes.add(createThreadedDispatchPass());
    if (options.forDebugger)
      passes.add(createPrologueMarkingPass());

    auto type =
        format == Format::Object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
    llvm::AsmPrinter *printer = machine->getTarget().createAsmPrinter(
        *machine,
        llvm::cantFail(machine->createMCStreamer(out, nullptr, type, moduleInfo->getMMI().getContext())));
    if (addHandlers)
      addHandlers(*printer);
    addFrameTableWriter(*printer, frameSizes);
    passes.add(printer);
    passes.add(llvm::createFreeMachineFunctionPass());
    passes.run(module);
  }
  if (options.verifies && options.level > 0) // At level 0 no address is taken apart.
    for (llvm::Function &function : module.getFunctionDefs())
      if (llvm::Error error = verifyBasePointers(function)) {
        llvm::errs() << function;
        llvm::reportFatalInternalError(std::move(error));
      }
  std::string result(buffer);
  if (format == Format::Object && llvm::any_of(module, [](const llvm::Function &function) {
        return !function.isDeclaration() && function.hasFnAttribute(checkedAttribute);
      }))
    disableSplitStackNote(result);
  return result;
}

} // namespace lowgo::backend
