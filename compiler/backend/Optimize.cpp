// The optimisation pipeline.
//
//   1. LLVM's passes, while calls to the runtime are still declarations whose attributes say what they do.
//   2. Loop polls: after vectorising, which they would prevent, and before the runtime's own loops arrive.
//   3. The runtime's fast paths are inlined, and the functions that got one are tidied.
//   4. Base pointers are kept alive for the collector, last because any other pass may lose them.
#include "backend/Backend.h"
#include "backend/BasePointers.h"
#include "backend/FastPaths.h"
#include "backend/LoopPolls.h"
#include "backend/Target.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

namespace lowgo::backend {
namespace {

constexpr llvm::StringLiteral unoptimizedPasses = "function(mem2reg),globaldce";
constexpr llvm::StringLiteral tidyPasses =
    "sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg";

llvm::PipelineTuningOptions tuningOptions() {
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  tuning.CallGraphProfile = false;
  return tuning;
}

/// LLVM's pass builder with the analyses that its passes need.
class Passes {
public:
  explicit Passes(llvm::TargetMachine &machine) : builder(&machine, tuningOptions()) {
    functions.registerPass(
        [&] { return llvm::TargetLibraryAnalysis(availableRoutines(machine.getTargetTriple())); });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraph);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraph, modules);
  }

  void run(llvm::StringRef pipeline, llvm::Module &module) {
    llvm::ModulePassManager manager;
    llvm::cantFail(builder.parsePassPipeline(manager, pipeline));
    manager.run(module, modules);
    forget();
  }

  void run(llvm::StringRef pipeline, llvm::ArrayRef<llvm::Function *> targets) {
    llvm::FunctionPassManager manager;
    llvm::cantFail(builder.parsePassPipeline(manager, pipeline));
    for (llvm::Function *function : targets)
      manager.run(*function, functions);
    forget();
  }

  void run(void (&pass)(llvm::Function &, llvm::FunctionAnalysisManager &), llvm::Module &module) {
    for (llvm::Function &function : module) {
      if (function.isDeclaration())
        continue;
      pass(function, functions);
      functions.clear(function, function.getName());
    }
  }

private:
  void forget() {
    modules.clear();
    functions.clear();
  }

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
};

} // namespace

void Backend::optimize(llvm::Module &module, llvm::MemoryBufferRef fastPaths) {
  setTargetAttributes(module);
  Passes passes(*machine);
  if (options.level == 0) {
    passes.run(unoptimizedPasses, module);
    passes.run(insertLoopPolls, module);
    return;
  }
  passes.run("default<O" + std::to_string(options.level) + ">", module);
  passes.run(insertLoopPolls, module);
  passes.run(tidyPasses, inlineFastPaths(module, fastPaths));
  passes.run(keepBasePointers, module);
}

void Backend::optimizeRuntime(llvm::Module &module) {
  setTargetAttributes(module);
  Passes(*machine).run("function(lower-invoke),default<O2>", module);
}

} // namespace lowgo::backend
