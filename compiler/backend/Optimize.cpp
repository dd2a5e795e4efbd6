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
#include "backend/Pipelines.h"
#include "backend/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Target/TargetMachine.h"

namespace lowgo::backend {
namespace {

/// Runs its passes only on functions that have a loop.
struct IfLoops : llvm::PassInfoMixin<IfLoops> {
  llvm::FunctionPassManager passes;

  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
    if (analyses.getResult<llvm::LoopAnalysis>(function).empty())
      return llvm::PreservedAnalyses::all();
    return passes.run(function, analyses);
  }
};

std::string spell(llvm::ArrayRef<llvm::PassBuilder::PipelineElement> pipeline) {
  return llvm::join(llvm::map_range(pipeline,
                                    [](const auto &pass) {
                                      return pass.Name.str() + (pass.InnerPipeline.empty()
                                                                    ? ""
                                                                    : "(" + spell(pass.InnerPipeline) + ")");
                                    }),
                    ",");
}

/// The pipelines are written with spaces and comments, which LLVM does not take.
std::string condense(llvm::StringRef pipeline) {
  std::string text;
  for (llvm::StringRef line : llvm::split(pipeline, '\n'))
    llvm::copy_if(line.split('#').first, std::back_inserter(text), std::not_fn(llvm::isSpace));
  return text;
}

llvm::PipelineTuningOptions tuningOptions() {
  llvm::PipelineTuningOptions tuning;
  tuning.SLPVectorization = true;
  tuning.CallGraphProfile = false;
  return tuning;
}

/// LLVM's pass builder with the analyses that its passes need.
class Passes {
public:
  Passes(llvm::TargetMachine &machine, llvm::LLVMContext &context)
      : instrumentation(context, false), builder(&machine, tuningOptions(), std::nullopt, &callbacks) {
    functions.registerPass(
        [&] { return llvm::TargetLibraryAnalysis(availableRoutines(machine.getTargetTriple())); });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(callGraph);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, callGraph, modules);
    builder.registerPipelineParsingCallback([this](llvm::StringRef name, llvm::FunctionPassManager &manager,
                                                   llvm::ArrayRef<llvm::PassBuilder::PipelineElement> inner) {
      if (name != "if-loops")
        return false;
      IfLoops pass;
      llvm::cantFail(builder.parsePassPipeline(pass.passes, spell(inner)));
      manager.addPass(std::move(pass));
      return true;
    });
    instrumentation.registerCallbacks(callbacks, &modules);
  }

  void run(llvm::StringRef pipeline, llvm::Module &module) {
    llvm::ModulePassManager manager;
    llvm::cantFail(builder.parsePassPipeline(manager, condense(pipeline)));
    manager.run(module, modules);
    forget();
  }

  void run(llvm::StringRef pipeline, llvm::ArrayRef<llvm::Function *> targets) {
    llvm::FunctionPassManager manager;
    llvm::cantFail(builder.parsePassPipeline(manager, condense(pipeline)));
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

  llvm::PassInstrumentationCallbacks callbacks;
  /// Passes over optnone functions, and serves LLVM's options for printing and timing.
  llvm::StandardInstrumentations instrumentation;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager callGraph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
};

} // namespace

void Backend::optimize(llvm::Module &module, llvm::MemoryBufferRef fastPaths) {
  setTargetAttributes(module);
  Passes passes(*machine, module.getContext());
  if (options.level == 0) {
    passes.run(unoptimizedPasses, module);
    passes.run(insertLoopPolls, module);
    return;
  }
  const char *experiment = getenv("LOWGO_PIPE");
  passes.run(experiment ? llvm::StringRef(experiment)
                        : llvm::StringRef(options.level == 3 ? thoroughPasses : goPasses),
             module);
  passes.run("function(loop-simplify)", module);
  passes.run(insertLoopPolls, module);
  passes.run(tidyPasses, inlineFastPaths(module, fastPaths));
  passes.run(keepBasePointers, module);
}

void Backend::optimizeRuntime(llvm::Module &module) {
  setTargetAttributes(module);
  Passes(*machine, module.getContext()).run(runtimePasses, module);
}

} // namespace lowgo::backend
