#include "backend/SharedFrames.h"

#include "backend/Uses.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

bool isAddressed(const AllocaInst &slot) {
  return PointerMayBeCaptured(&slot, /*ReturnCaptures=*/true, std::numeric_limits<unsigned>::max());
}

/// Whether every use of `address`, and of those computed from it, follows `start` in the same call of a
/// piece.
bool isUsedOnlyAfter(const Instruction &address, const Instruction &start, const DominatorTree &dominators) {
  return all_of(address.users(), [&](const User *each) {
    const auto &user = cast<Instruction>(*each);
    if (user.getFunction() != start.getFunction() || isa<PHINode, SelectInst>(user))
      return false;
    return (&user == &start || dominators.dominates(&start, &user)) &&
           (!isa<GetElementPtrInst>(user) || isUsedOnlyAfter(user, start, dominators));
  });
}

/// Moves the slots that last for only one call of `piece` into its frame, or every case of a switch would add
/// to the function's. Codegen's first use of a slot is where its contents begin.
void adoptOwnSlots(Function &piece) {
  MapVector<AllocaInst *, Instruction *> firstUses;
  for (Instruction &user : instructions(piece))
    for (Value *operand : user.operand_values())
      if (auto *slot = dyn_cast<AllocaInst>(operand))
        firstUses.try_emplace(slot, &user);
  const DominatorTree dominators(piece);
  for (const auto &[slot, start] : firstUses)
    if (isUsedOnlyAfter(*slot, *start, dominators) && (isa<LifetimeIntrinsic>(start) || !isAddressed(*slot)))
      slot->moveBefore(piece.getEntryBlock().begin());
}

/// Gives a slot to each value that is used beyond the call of the piece that computes it.
class LastingValues {
public:
  explicit LastingValues(Function &function) : function(function) {}

  void reloadIn(Function &holder) {
    const DominatorTree dominators(holder);
    MapVector<Value *, SmallVector<Use *>> uses;
    for (Instruction &user : instructions(holder))
      for (Use &use : user.operands())
        if (isa<Instruction, Argument>(use) && !isa<AllocaInst>(use) &&
            (holderOf(*use) != &holder || !dominators.dominates(use.get(), use)))
          uses[use].push_back(&use);
    for (const auto &[value, itsUses] : uses) {
      // Only another piece can change such a value, so one load serves for the whole call.
      if (&holder != &function && holderOf(*value) != &holder)
        reload(*value, itsUses, dominators);
      else
        for (Use *use : itsUses)
          reload(*value, use, dominators);
    }
  }

private:
  static Function *holderOf(Value &value) {
    auto *argument = dyn_cast<Argument>(&value);
    return argument ? argument->getParent() : cast<Instruction>(value).getFunction();
  }

  void reload(Value &value, ArrayRef<Use *> uses, const DominatorTree &dominators) {
    Instruction *place = placeOf(*uses.front());
    for (const Use *use : uses)
      place = dominators.findNearestCommonDominator(place, placeOf(*use));
    // There are few arguments, and a load in a loop might have to stay there.
    if (isa<Argument>(value) && place->getFunction() != &function)
      place = place->getFunction()->getEntryBlock().getTerminator();
    AllocaInst *slot = slotOf(value);
    Value *copy = IRBuilder<>(place).CreateLoad(value.getType(), slot);
    for (Use *use : uses)
      use->set(copy);
  }

  AllocaInst *slotOf(Value &value) {
    AllocaInst *&slot = slots[&value];
    if (slot)
      return slot;
    IRBuilder<> build(&function.getEntryBlock().front());
    slot = build.CreateAlloca(value.getType());
    if (auto *instruction = dyn_cast<Instruction>(&value))
      build.SetInsertPoint(*instruction->getInsertionPointAfterDef());
    build.CreateStore(&value, slot);
    return slot;
  }

  Function &function;
  DenseMap<Value *, AllocaInst *> slots;
};

/// Replaces the function's slots with parts of one.
class Frame {
public:
  Frame(Function &function, SharedFrames::Index index)
      : index(index), block(IRBuilder<>(&function.getEntryBlock().front())
                                .CreateAlloca(Type::getInt8Ty(function.getContext()), nullptr, "frame")) {}

  void absorb(AllocaInst &slot) {
    const std::uint64_t offset = alignTo(bytes, slot.getAlign());
    bytes = offset + *slot.getAllocationSize(slot.getDataLayout());
    block->setAlignment(std::max(block->getAlign(), slot.getAlign()));
    while (!slot.use_empty())
      redirect(*slot.use_begin(), offset);
    slot.eraseFromParent();
  }

  void finish(CallBase &callOfPieces) const {
    block->setAllocatedType(ArrayType::get(block->getAllocatedType(), bytes));
    callOfPieces.setArgOperand(index, block);
  }

private:
  void redirect(Use &use, std::uint64_t offset) const {
    auto *user = cast<Instruction>(use.getUser());
    if (isa<LifetimeIntrinsic>(user)) {
      user->eraseFromParent();
      return;
    }
    Function *holder = user->getFunction();
    Value *base = holder == block->getFunction() ? cast<Value>(block) : holder->getArg(index);
    IRBuilder<> build(placeOf(use));
    use.set(build.CreateInBoundsPtrAdd(base, build.getInt64(offset)));
  }

  const SharedFrames::Index index;
  AllocaInst *const block;
  std::uint64_t bytes = 0;
};

} // namespace

void shareValues(Function &function, ArrayRef<Function *> pieces, CallBase &callOfPieces) {
  for (Function *piece : pieces)
    adoptOwnSlots(*piece);
  LastingValues lasting(function);
  for (Function *piece : pieces)
    lasting.reloadIn(*piece);
  lasting.reloadIn(function);

  SmallVector<AllocaInst *> slots;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *slot = dyn_cast<AllocaInst>(&instruction))
      slots.push_back(slot);
  Frame addressed(function, SharedFrames::Addressed);
  Frame unaddressed(function, SharedFrames::Private);
  for (AllocaInst *slot : slots)
    (isAddressed(*slot) ? addressed : unaddressed).absorb(*slot);
  addressed.finish(callOfPieces);
  unaddressed.finish(callOfPieces);
}

} // namespace lowgo::backend
