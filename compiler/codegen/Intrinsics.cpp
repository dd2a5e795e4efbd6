// The operations of ir/Intrinsics.def, as LLVM's instructions and intrinsics.
#include "codegen/FunctionEmitter.h"

#include <llvm/IR/InlineAsm.h>

namespace lowgo::codegen {

using ir::Intrinsic;
using llvm::Value;

/// Gives one scalar for each result.
Scalars FunctionEmitter::emitIntrinsic(const ir::Expr &expr) {
  Scalars operands;
  for (const Operand &operand : evaluateAll(expr.operands))
    llvm::append_range(operands, operand.address != nullptr ? Scalars{operand.address} : operand.scalars);
  moveTo(expr.at);
  const auto same = [&](llvm::Intrinsic::ID id) {
    return Scalars{builder.CreateIntrinsic(operands[0]->getType(), id, operands)};
  };
  switch (expr.intrinsic) {
  case Intrinsic::memmove: builder.CreateMemMove(operands[0], {}, operands[1], {}, operands[2]); return {};
  case Intrinsic::memclear:
  case Intrinsic::scrub:
    builder.CreateMemSet(operands[0], builder.getInt8(0), operands[1], {},
                         /*isVolatile=*/expr.intrinsic == Intrinsic::scrub);
    return {};
  case Intrinsic::memequal: {
    llvm::FunctionCallee memcmp = emitter.module.getOrInsertFunction(
        "memcmp", builder.getInt32Ty(), builder.getPtrTy(), builder.getPtrTy(), builder.getInt64Ty());
    return {
        builder.CreateZExt(builder.CreateIsNull(builder.CreateCall(memcmp, operands)), builder.getInt8Ty())};
  }
  case Intrinsic::keepAlive:
    for (Value *operand : operands)
      keepAlive(operand);
    return {};
  case Intrinsic::escape: return {};
  case Intrinsic::unlikely: operands.push_back(builder.getInt8(0)); return same(llvm::Intrinsic::expect);
  case Intrinsic::sqrt: return same(llvm::Intrinsic::sqrt);
  case Intrinsic::floor: return same(llvm::Intrinsic::floor);
  case Intrinsic::ceil: return same(llvm::Intrinsic::ceil);
  case Intrinsic::trunc: return same(llvm::Intrinsic::trunc);
  case Intrinsic::roundToEven: return same(llvm::Intrinsic::roundeven);
  case Intrinsic::abs: return same(llvm::Intrinsic::fabs);
  case Intrinsic::copysign: return same(llvm::Intrinsic::copysign);
  case Intrinsic::reverseBytes: return same(llvm::Intrinsic::bswap);
  case Intrinsic::reverseBits: return same(llvm::Intrinsic::bitreverse);
  default:
    return expr.intrinsic <= Intrinsic::atomicOr ? emitAtomic(expr.intrinsic, expr.type, operands)
                                                 : emitBits(expr.intrinsic, operands);
  }
}

/// A use that LLVM cannot see through. It would delete an allocation whose only use is llvm.fake.use.
void FunctionEmitter::keepAlive(Value *value) {
  auto *type = llvm::FunctionType::get(builder.getVoidTy(), value->getType(), false);
  const char *constraint = value->getType()->isFloatingPointTy() ? "x" : "r";
  builder.CreateCall(llvm::InlineAsm::get(type, "", constraint, /*hasSideEffects=*/true), value)
      ->setDoesNotThrow();
}

Scalars FunctionEmitter::emitAtomic(Intrinsic which, const ir::Type *type, llvm::ArrayRef<Value *> operands) {
  constexpr auto order = llvm::AtomicOrdering::SequentiallyConsistent;
  Value *address = operands[0];
  checkNotNil(address);
  const auto modify = [&](llvm::AtomicRMWInst::BinOp op) {
    return builder.CreateAtomicRMW(op, address, operands[1], {}, order);
  };
  switch (which) {
  case Intrinsic::atomicLoad: {
    llvm::LoadInst *value = builder.CreateLoad(shapes.of(type).scalars.front().type, address);
    value->setAtomic(order);
    return {value};
  }
  case Intrinsic::atomicStore: builder.CreateStore(operands[1], address)->setAtomic(order); return {};
  case Intrinsic::atomicSwap: return {modify(llvm::AtomicRMWInst::Xchg)};
  case Intrinsic::atomicAdd: return {builder.CreateAdd(modify(llvm::AtomicRMWInst::Add), operands[1])};
  case Intrinsic::atomicAnd: return {modify(llvm::AtomicRMWInst::And)};
  case Intrinsic::atomicOr: return {modify(llvm::AtomicRMWInst::Or)};
  default: {
    Value *outcome = builder.CreateAtomicCmpXchg(address, operands[1], operands[2], {}, order, order);
    return {builder.CreateZExt(builder.CreateExtractValue(outcome, 1), builder.getInt8Ty())};
  }
  }
}

Scalars FunctionEmitter::emitBits(Intrinsic which, llvm::ArrayRef<Value *> operands) {
  Value *value = operands[0];
  llvm::Type *word = builder.getInt64Ty();
  const auto count = [&](llvm::Intrinsic::ID id) {
    return builder.CreateZExt(builder.CreateBinaryIntrinsic(id, value, builder.getFalse()), word);
  };
  // LLVM turns this form into a chain of carries.
  const auto withCarry = [&](llvm::Intrinsic::ID id) {
    Value *first = builder.CreateBinaryIntrinsic(id, value, operands[1]);
    Value *carry = builder.CreateZExt(builder.CreateIsNotNull(operands[2]), word);
    Value *second = builder.CreateBinaryIntrinsic(id, builder.CreateExtractValue(first, 0), carry);
    Value *overflow =
        builder.CreateOr(builder.CreateExtractValue(first, 1), builder.CreateExtractValue(second, 1));
    return Scalars{builder.CreateExtractValue(second, 0), builder.CreateZExt(overflow, word)};
  };
  switch (which) {
  case Intrinsic::leadingZeros: return {count(llvm::Intrinsic::ctlz)};
  case Intrinsic::trailingZeros: return {count(llvm::Intrinsic::cttz)};
  case Intrinsic::bitLength:
    return {builder.CreateSub(builder.getInt64(value->getType()->getIntegerBitWidth()),
                              count(llvm::Intrinsic::ctlz))};
  case Intrinsic::onesCount:
    return {builder.CreateZExt(builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, value), word)};
  case Intrinsic::rotateLeft:
    return {builder.CreateIntrinsic(value->getType(), llvm::Intrinsic::fshl,
                                    {value, value, builder.CreateTrunc(operands[1], value->getType())})};
  case Intrinsic::add64: return withCarry(llvm::Intrinsic::uadd_with_overflow);
  case Intrinsic::sub64: return withCarry(llvm::Intrinsic::usub_with_overflow);
  default: {
    llvm::Type *wide = builder.getInt128Ty();
    Value *product =
        builder.CreateNUWMul(builder.CreateZExt(value, wide), builder.CreateZExt(operands[1], wide));
    return {builder.CreateTrunc(builder.CreateLShr(product, word->getIntegerBitWidth()), word),
            builder.CreateTrunc(product, word)};
  }
  }
}

} // namespace lowgo::codegen
