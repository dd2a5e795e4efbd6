#include "backend/Passes.h"

#include "backend/ConstantTime.h"
#include "backend/FrameGrowth.h"
#include "backend/LoopChecks.h"
#include "backend/SimplifyGuards.h"
#include "backend/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/GlobalStatus.h"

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

/// Makes constants of the variables that nothing writes. LLVM's globalopt would also remove those that
/// nothing reads, but in Go such a variable keeps its object from being collected.
struct ConstantGlobals : llvm::PassInfoMixin<ConstantGlobals> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager & /*analyses*/) {
    for (llvm::GlobalVariable &variable : module.globals()) {
      llvm::GlobalStatus status;
      if (variable.hasLocalLinkage() && !variable.isConstant() &&
          !llvm::GlobalStatus::analyzeGlobal(&variable, status) &&
          status.StoredType == llvm::GlobalStatus::NotStored) {
        variable.setConstant(true);
        variable.setSection("");
      }
    }
    return llvm::PreservedAnalyses::all();
  }
};

template <class Pass>
bool addIfNamed(llvm::StringRef itsName, llvm::StringRef name, llvm::FunctionPassManager &manager) {
  if (name == itsName)
    manager.addPass(Pass());
  return name == itsName;
}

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

} // namespace

Passes::Passes(llvm::TargetMachine &machine, llvm::LLVMContext &context)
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
    if (name == "simplify-branches" || name == "simplify-switches") {
      manager.addPass(GuardAgainstSimplifyCfg());
      bool isFinal = name == "simplify-switches";
      manager.addPass(llvm::SimplifyCFGPass(llvm::SimplifyCFGOptions()
                                                .convertSwitchRangeToICmp(true)
                                                .convertSwitchToLookupTable(isFinal)
                                                .needCanonicalLoops(!isFinal)));
      return true;
    }
    if (addIfNamed<HoistLoopChecks>("hoist-loop-checks", name, manager) ||
        addIfNamed<HideSecretBits>("hide-secret-bits", name, manager) ||
        addIfNamed<LimitFrameGrowth>("limit-frame-growth", name, manager))
      return true;
    if (name != "if-loops")
      return false;
    IfLoops pass;
    if (!inner.empty()) // LLVM first asks whether the name alone is known.
      llvm::cantFail(builder.parsePassPipeline(pass.passes, spell(inner)));
    manager.addPass(std::move(pass));
    return true;
  });
  builder.registerPipelineParsingCallback([](llvm::StringRef name, llvm::ModulePassManager &manager,
                                             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    if (name != "constant-globals")
      return false;
    manager.addPass(ConstantGlobals());
    return true;
  });
  instrumentation.registerCallbacks(callbacks, &modules);
}

void Passes::run(llvm::StringRef pipeline, llvm::Module &module) {
  llvm::ModulePassManager manager;
  llvm::cantFail(builder.parsePassPipeline(manager, condense(pipeline)));
  manager.run(module, modules);
  functions.clear();
  modules.clear();
}

void Passes::run(llvm::StringRef pipeline, llvm::ArrayRef<llvm::Function *> targets) {
  llvm::FunctionPassManager manager;
  llvm::cantFail(builder.parsePassPipeline(manager, condense(pipeline)));
  for (llvm::Function *function : targets) {
    manager.run(*function, functions);
    functions.clear(*function, function->getName());
  }
}

} // namespace lowgo::backend
