#include "backend/Derivations.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

namespace lowgo::backend {
namespace {

using namespace llvm;

bool isCast(const Value *value) { return isa<PtrToIntInst, IntToPtrInst, BitCastInst, FreezeInst>(value); }

bool isAddressArithmetic(const Value *value) {
  const auto *operation = dyn_cast<BinaryOperator>(value);
  return operation && (operation->isBitwiseLogicOp() || operation->getOpcode() == Instruction::Add ||
                       operation->getOpcode() == Instruction::Sub);
}

bool isMergedIn(const Use &use) {
  const ArrayRef<Use> merged = Derivations::mergedBy(use.getUser());
  return &use >= merged.begin() && &use < merged.end();
}

/// Adds `seeds` to `found`, and then each user that `passesOn` what is there.
void spreadToUsers(SmallVector<Value *> seeds, DenseSet<const Value *> &found,
                   function_ref<bool(const Use &)> passesOn) {
  found.insert_range(seeds);
  while (!seeds.empty())
    for (const Use &use : seeds.pop_back_val()->uses())
      if (passesOn(use) && found.insert(use.getUser()).second)
        seeds.push_back(use.getUser());
}

/// The integers from which a pointer is computed.
DenseSet<const Value *> findPointerInputs(Function &function) {
  SmallVector<Value *> pending;
  for (Instruction &instruction : instructions(function))
    if (isa<IntToPtrInst>(instruction))
      pending.push_back(instruction.getOperand(0));
  DenseSet<const Value *> inputs;
  while (!pending.empty()) {
    Value *input = pending.pop_back_val();
    if (!inputs.insert(input).second)
      continue;
    append_range(pending, Derivations::mergedBy(input));
    if (isAddressArithmetic(input) || isa<FreezeInst>(input))
      append_range(pending, cast<User>(input)->operands());
  }
  return inputs;
}

} // namespace

Derivations::Derivations(Function &function) {
  findIntegerAddresses(function);
  SmallVector<Value *> offsets;
  for (Instruction &instruction : instructions(function))
    if (!isCast(&instruction) && stepBack(&instruction) && !isPermanent(anchorOf(&instruction)))
      offsets.push_back(&instruction);
  spreadToUsers(offsets, derived,
                [&](const Use &use) { return isMergedIn(use) || stepBack(use.getUser()) == use.get(); });
}

void Derivations::findIntegerAddresses(Function &function) {
  SmallVector<Value *> conversions;
  for (Instruction &instruction : instructions(function))
    if (isa<PtrToIntInst>(instruction))
      conversions.push_back(&instruction);
  const Values inputs = conversions.empty() ? Values() : findPointerInputs(function);
  spreadToUsers(conversions, integerAddresses, [&](const Use &use) {
    const User *user = use.getUser();
    if (!isAddressArithmetic(user))
      return isMergedIn(use) || isa<BitCastInst, FreezeInst>(user);
    return inputs.contains(user) && (use.getOperandNo() == 0 || cast<Instruction>(user)->isCommutative());
  });
}

/// In p + (q - r), the address is p.
Value *Derivations::addressAmong(const BinaryOperator &arithmetic) const {
  Value *left = arithmetic.getOperand(0);
  Value *right = arithmetic.getOperand(1);
  const auto *difference = dyn_cast<SubOperator>(left);
  const bool isDistance = difference && integerAddresses.contains(difference->getOperand(1));
  const bool prefersRight = isDistance && arithmetic.isCommutative() && integerAddresses.contains(right);
  return integerAddresses.contains(left) && !prefersRight ? left : right;
}

Value *Derivations::stepBack(Value *value) const {
  if (auto *offset = dyn_cast<GetElementPtrInst>(value))
    return offset->getPointerOperand();
  if (const auto *arithmetic = dyn_cast<BinaryOperator>(value))
    return integerAddresses.contains(value) ? addressAmong(*arithmetic) : nullptr;
  if (!isCast(value))
    return nullptr;
  Value *operand = cast<User>(value)->getOperand(0);
  return operand->getType()->isPtrOrPtrVectorTy() || integerAddresses.contains(operand) ? operand : nullptr;
}

Value *Derivations::anchorOf(Value *value) const {
  while (Value *earlier = stepBack(value))
    value = earlier;
  return value;
}

MutableArrayRef<Use> Derivations::mergedBy(Value *value) {
  auto *merge = dyn_cast<Instruction>(value);
  if (!merge)
    return {};
  const MutableArrayRef<Use> operands(merge->op_begin(), merge->op_end());
  switch (merge->getOpcode()) {
  case Instruction::PHI:
  case Instruction::ShuffleVector:
  case Instruction::InsertValue:
  case Instruction::ExtractValue: return operands;
  case Instruction::Select: return operands.drop_front(); // The condition.
  case Instruction::InsertElement:
  case Instruction::ExtractElement: return operands.drop_back(); // The lane.
  default: return {};
  }
}

} // namespace lowgo::backend
