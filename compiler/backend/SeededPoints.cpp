#include "backend/SeededPoints.h"

#include "abi/Checks.h"
#include "backend/Calls.h"
#include "backend/LoopPolls.h"
#include "backend/Target.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/Local.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

/// How the names begin of the runtime's functions through which goroutines affect each other.
constexpr StringLiteral synchronizing[] = {
    "lowgo_chansend",    "lowgo_chanrecv",         "lowgo_chanlen", "lowgo_closechan",  "lowgo_select",
    "lowgo_newproc",     "lowgo_changeMutexState", "lowgo_sem",     "lowgo_takeTicket", "lowgo_awaitTicket",
    "lowgo_callTickets", "lowgo_setTimer",         "lowgo_exit",    "lowgo_finishMain",
};

bool synchronizes(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee)
    return instruction.isAtomic() && !isa<FenceInst>(instruction);
  return any_of(synchronizing, [&](StringRef prefix) { return callee->getName().starts_with(prefix); });
}

Value *objectOf(Instruction &operation, Value *none) {
  Value *object = isa<StoreInst>(operation) ? operation.getOperand(1) : operation.getOperand(0);
  return object->getType() == none->getType() && !isa<Function>(object) ? object : none;
}

bool mayRecurse(const Instruction &instruction) {
  return isRealCall(instruction) && !cast<CallBase>(instruction).doesNotReturn();
}

void insertCall(StringRef symbol, BasicBlock::iterator place, DebugLoc location,
                ArrayRef<Value *> arguments = {}) {
  IRBuilder<> build(place->getParent(), place);
  build.SetCurrentDebugLocation(std::move(location));
  callRuntime(build, symbol, build.getVoidTy(), arguments);
}

/// After any allocas, since inlining the poll splits the block and they must stay in the entry.
BasicBlock::iterator placeForPoll(BasicBlock &block) {
  auto last = find_if(reverse(block), IsaPred<AllocaInst>);
  return last == block.rend() ? block.getFirstInsertionPt() : ++last->getIterator();
}

void insertCountedPolls(Function &function, FunctionAnalysisManager &analyses, StringRef symbol) {
  auto places = findPollPlaces(function, analyses, /*trustsCalls=*/false);
  if (any_of(instructions(function), mayRecurse))
    places.insert(&function.getEntryBlock());
  for (BasicBlock *block : places)
    insertCall(symbol, placeForPoll(*block), block->getTerminator()->getDebugLoc());
}

/// The one after an operation shows code that signals first and writes its result second.
void insertSyncPoints(Function &function) {
  Value *none = ConstantPointerNull::get(PointerType::getUnqual(function.getContext()));
  // Not numbered by address, so that a change to another function leaves a seed's choice of sites alone.
  std::uint64_t sites = xxh3_64bits(function.getName());
  auto nextSite = [&] { return ConstantInt::get(Type::getInt64Ty(function.getContext()), sites++); };
  for (Instruction *operation :
       to_vector(make_pointer_range(make_filter_range(instructions(function), synchronizes)))) {
    auto *invoke = dyn_cast<InvokeInst>(operation);
    auto after = invoke ? invoke->getNormalDest()->getFirstInsertionPt() : ++operation->getIterator();
    DebugLoc location = operation->getDebugLoc();
    insertCall(abi::syncPointSymbol, operation->getIterator(), location,
               {nextSite(), objectOf(*operation, none)});
    insertCall(abi::syncPointSymbol, after, location, {nextSite(), none});
  }
}

void insertPoints(Function &function, FunctionAnalysisManager &analyses, StringRef pollSymbol) {
  if (!function.hasFnAttribute(checkedAttribute))
    return;
  insertCountedPolls(function, analyses, pollSymbol);
  insertSyncPoints(function);
}

} // namespace

void insertSeededPoints(Function &function, FunctionAnalysisManager &analyses) {
  insertPoints(function, analyses, abi::countedPollSymbol);
}

void insertLibrarySeededPoints(Function &function, FunctionAnalysisManager &analyses) {
  insertPoints(function, analyses, abi::libraryPollSymbol);
}

void bindPolicy(Module &runtime, bool isSeeded) {
  GlobalVariable *policy = runtime.getNamedGlobal(abi::seededSymbol);
  while (!policy->use_empty()) {
    auto *load = cast<LoadInst>(policy->user_back());
    replaceAndRecursivelySimplify(load, ConstantInt::get(load->getType(), isSeeded));
  }
  for (Function &function : runtime.getFunctionDefs())
    removeUnreachableBlocks(function);
}

} // namespace lowgo::backend
