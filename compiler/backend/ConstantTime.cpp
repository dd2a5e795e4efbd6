#include "backend/ConstantTime.h"

#include "abi/Marks.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

namespace lowgo::backend {
namespace {

using namespace llvm;
using namespace PatternMatch;

constexpr unsigned registerBits = 64;

/// Whether it is one bit among fixed ones, or copies of one bit.
bool hasTwoStates(Value *value, const DataLayout &layout) {
  const auto *type = dyn_cast<IntegerType>(value->getType());
  if (!type || type->getBitWidth() == 1 || type->getBitWidth() > registerBits || isa<Constant>(value))
    return false;
  const KnownBits known = computeKnownBits(value, layout);
  if (known.isConstant())
    return false;
  // The shift keeps only copies of the sign, as in (uint32(a) - uint32(b)) >> 16 on bytes.
  Value *shifted = value;
  std::uint64_t count = 0;
  if (!match(value, m_LShr(m_Value(shifted), m_ConstantInt(count))))
    shifted = value;
  return (~(known.Zero | known.One)).isPowerOf2() ||
         ComputeNumSignBits(shifted, layout) + count >= type->getBitWidth();
}

/// Adding a carry to a variable makes no choice, and is one instruction only if LLVM sees the carry.
bool couldBecomeChoice(const BinaryOperator &operation) {
  return operation.getOpcode() != Instruction::Add || any_of(operation.operands(), IsaPred<Constant>);
}

Value *hide(Value *value, Instruction &user) {
  auto *type = FunctionType::get(value->getType(), value->getType(), false);
  CallInst *copy = IRBuilder<>(&user).CreateCall(InlineAsm::get(type, "", "=r,0", false), value);
  copy->setDoesNotThrow();
  copy->setDoesNotAccessMemory();
  copy->addFnAttr(Attribute::WillReturn);
  return copy;
}

} // namespace

PreservedAnalyses HideSecretBits::run(Function &function, FunctionAnalysisManager & /*analyses*/) {
  if (!function.hasFnAttribute(abi::secretsMark))
    return PreservedAnalyses::all();
  // In this order, what is computed from a hidden value needs no hiding itself.
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &instruction : *block)
      if (auto *operation = dyn_cast<BinaryOperator>(&instruction);
          operation && couldBecomeChoice(*operation))
        for (Use &operand : operation->operands())
          if (hasTwoStates(operand, function.getDataLayout()))
            operand.set(hide(operand, instruction));
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

} // namespace lowgo::backend
