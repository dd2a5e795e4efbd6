// The order of optimisation.
//
//   0. Functions are fenced where LLVM must not reorder them: at atomic operations, and for faults.
//   1. LLVM simplifies and inlines, while calls to the runtime are still declarations whose attributes say
//      what they do. Small recursive functions are then inlined into themselves.
//   2. Checks move out of loops, which are then vectorised, a second time for AVX2 where that worked.
//   3. Loop polls: after vectorising, which they would prevent, and before the runtime's own loops arrive.
//   4. Copies and atomic writes get their fast forms, and the runtime's fast paths are inlined.
//   5. Base pointers are kept alive for the collector, last because any other pass may lose them.
#include "backend/Backend.h"
#include "backend/BasePointers.h"
#include "backend/FastPaths.h"
#include "backend/Faults.h"
#include "backend/LargeFunctions.h"
#include "backend/LoopPolls.h"
#include "backend/MemoryCalls.h"
#include "backend/Ordering.h"
#include "backend/Passes.h"
#include "backend/Pipelines.h"
#include "backend/Recursion.h"
#include "backend/SeededPoints.h"
#include "backend/SlotSharing.h"
#include "backend/SoloAtomics.h"
#include "backend/ThreadedDispatch.h"
#include "backend/WideVectors.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

namespace lowgo::backend {
namespace {

using Functions = llvm::SmallVector<llvm::Function *, 0>;

Functions ordinaryFunctionsIn(llvm::Module &module) {
  const auto isOrdinary = [](const llvm::Function *function) { return !function->hasOptNone(); };
  return Functions(llvm::make_filter_range(llvm::make_pointer_range(module.getFunctionDefs()), isOrdinary));
}

void unrollRecursion(Passes &passes, llvm::Module &module) {
  Functions changed;
  for (llvm::Function *function : ordinaryFunctionsIn(module))
    if (inlineRecursion(*function))
      changed.push_back(function);
  passes.run(tidyPasses, changed);
}

void vectorize(Passes &passes, llvm::Module &module, bool withTwins) {
  Functions functions = ordinaryFunctionsIn(module);
  Functions twins = llvm::map_to_vector<0>(functions, [&](llvm::Function *function) {
    return withTwins ? passes.apply(makeWideTwin, *function) : nullptr;
  });
  passes.run(finishPasses, functions);
  Functions kept;
  for (auto [function, twin] : llvm::zip(functions, twins))
    if (twin && passes.apply(hasVectorizedLoop, *function)) {
      dispatchToTwin(*function, *twin);
      kept.push_back(twin);
    } else if (twin) {
      twin->eraseFromParent();
    }
  passes.run(finishPasses, kept);
}

} // namespace

void Backend::optimize(llvm::Module &module, llvm::MemoryBufferRef fastPaths, Pass last) {
  setTargetAttributes(module);
  Passes passes(*machine, module.getContext());
  llvm::for_each(module.getFunctionDefs(), markAtomicsAsBarriers);
  if (options.level > 0)
    cutHugeFunctions(passes, module, options.forcedPieceSize);
  if (options.catchesFaults)
    prepareForFaults(passes, module);
  if (options.level == 0) {
    passes.run(options.forDebugger ? debuggablePasses : unoptimizedPasses, module);
  } else {
    setAsideLargeFunctions(passes, module);
    passes.run(simplifyPasses, module);
    setAsideLargeFunctions(passes, module);
    if (options.level > 1 && last >= Pass::Recursion)
      unrollRecursion(passes, module);
    if (options.level > 1 && last >= Pass::Checks)
      passes.run(checkPasses, ordinaryFunctionsIn(module));
    if (last >= Pass::Vectorize)
      // A twin would pass fewer polls, on some machines only.
      vectorize(passes, module, /*withTwins=*/options.level > 1 && options.seeding == Seeding::None);
  }
  if (last < Pass::Polls)
    return;
  for (llvm::Function &function : module.getFunctionDefs())
    if (options.seeding == Seeding::None)
      passes.apply(insertLoopPolls, function);
    else
      passes.apply(options.seeding == Seeding::Library ? insertLibrarySeededPoints : insertSeededPoints,
                   function);
  if (options.level == 0 || last < Pass::FastPaths)
    return;
  for (llvm::Function &function : module.getFunctionDefs()) {
    redirectMemoryCalls(function);
    addSoloAtomics(function);
  }
  passes.run(tidyPasses, inlineFastPaths(module, fastPaths));
  if (last < Pass::BasePointers)
    return;
  for (llvm::Function &function : module.getFunctionDefs()) {
    keepBasePointers(function);
    preferBranchesForDispatch(function);
    allowSlotSharing(function);
  }
  takeBackLargeFunctions(module);
}

void Backend::optimizeRuntime(llvm::Module &module) {
  setTargetAttributes(module);
  llvm::for_each(module.getFunctionDefs(), markAtomicsAsBarriers);
  Passes(*machine, module.getContext()).run(runtimePasses, module);
  llvm::for_each(module.getFunctionDefs(), keepBasePointers);
}

} // namespace lowgo::backend
