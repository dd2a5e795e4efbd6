// Runs the pipelines of Pipelines.h, and lowgo's own passes, with the analyses that they need.
#pragma once

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

namespace lowgo::backend {

class Passes {
public:
  Passes(llvm::TargetMachine &machine, llvm::LLVMContext &context);

  void run(llvm::StringRef pipeline, llvm::Module &module);
  void run(llvm::StringRef pipeline, llvm::ArrayRef<llvm::Function *> targets);

  /// Calls `pass` with the function and its analyses, which are then forgotten.
  template <class Pass> auto apply(Pass &pass, llvm::Function &function) {
    llvm::scope_exit forget([&] { functions.clear(function, function.getName()); });
    return pass(function, functions);
  }

private:
  llvm::PassInstrumentationCallbacks callbacks;
  /// Serves LLVM's options for printing what passes do.
  llvm::StandardInstrumentations instrumentation;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
};

} // namespace lowgo::backend
