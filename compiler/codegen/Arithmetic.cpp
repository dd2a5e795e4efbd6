// Operators and conversions on scalars, with Go's answer wherever LLVM's would be undefined.
#include "codegen/FunctionEmitter.h"

#include <llvm/IR/IntrinsicsX86.h>

namespace lowgo::codegen {

using ir::Expr;
using ir::Op;
using llvm::CmpInst;
using llvm::Value;

namespace {

struct Predicates {
  CmpInst::Predicate forSigned;
  CmpInst::Predicate forUnsigned;
  CmpInst::Predicate forFloats;
};

/// From Op::Equal on.
constexpr Predicates predicates[] = {
    {CmpInst::ICMP_EQ, CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ},
    {CmpInst::ICMP_NE, CmpInst::ICMP_NE, CmpInst::FCMP_UNE},
    {CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, CmpInst::FCMP_OLT},
    {CmpInst::ICMP_SLE, CmpInst::ICMP_ULE, CmpInst::FCMP_OLE},
    {CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT},
    {CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, CmpInst::FCMP_OGE},
};

bool isSigned(const ir::Type *type) { return type->isInteger() && !type->isUnsigned(); }

/// Whether it is `err == nil` or `err != nil`.
bool testsError(const Expr &comparison, const types::Context &types) {
  const Expr &left = *comparison.operand(0);
  return comparison.operand(1)->op == Op::Zero && left.op == Op::Field &&
         left.operand()->type == types.error();
}

} // namespace

/// A boolean expression as an i1.
Value *FunctionEmitter::condition(const Expr &expr) {
  if (expr.op == Op::Not)
    return builder.CreateNot(condition(*expr.operand()));
  if (expr.op == Op::AndAlso || expr.op == Op::OrElse)
    return shortCircuit(expr);
  if (expr.op >= Op::Equal && expr.op <= Op::GreaterEqual)
    return compare(expr);
  return builder.CreateIsNotNull(scalarOf(expr));
}

Value *FunctionEmitter::shortCircuit(const Expr &expr) {
  const bool isAnd = expr.op == Op::AndAlso;
  Value *left = condition(*expr.operand(0));
  llvm::BasicBlock *decidedIn = builder.GetInsertBlock();
  llvm::BasicBlock *second = newBlock(isAnd ? "and" : "or");
  llvm::BasicBlock *end = newBlock("decided");
  builder.CreateCondBr(left, isAnd ? second : end, isAnd ? end : second);
  enter(second);
  Value *right = condition(*expr.operand(1));
  second = builder.GetInsertBlock();
  enter(end);
  llvm::PHINode *result = builder.CreatePHI(builder.getInt1Ty(), 2);
  result->addIncoming(builder.getInt1(!isAnd), decidedIn);
  result->addIncoming(right, second);
  return result;
}

Value *FunctionEmitter::compare(const Expr &expr) {
  const ir::Type *type = expr.operand()->type;
  const Predicates &row = predicates[static_cast<size_t>(expr.op) - static_cast<size_t>(Op::Equal)];
  Value *left = scalarOf(*expr.operand(0));
  Value *right = scalarOf(*expr.operand(1));
  if (type->isFloat())
    return builder.CreateFCmp(row.forFloats, left, right);
  Value *result = builder.CreateICmp(isSigned(type) ? row.forSigned : row.forUnsigned, left, right);
  if (!testsError(expr, emitter.source.types))
    return result;
  // LLVM expects a pointer not to be nil, which is the wrong way round for an error.
  constexpr double chanceOfNoError = 0.95;
  return builder.CreateIntrinsic(result->getType(), llvm::Intrinsic::expect_with_probability,
                                 {result, builder.getInt1(expr.op == Op::Equal),
                                  llvm::ConstantFP::get(builder.getDoubleTy(), chanceOfNoError)});
}

Value *FunctionEmitter::arithmetic(const Expr &expr) {
  Value *left = scalarOf(*expr.operand(0));
  Value *right = expr.operands.size() > 1 ? scalarOf(*expr.operand(1)) : nullptr;
  moveTo(expr.at);
  if (expr.type->isFloat())
    return floatArithmetic(expr.op, left, right);
  const auto bySign = [&](llvm::Intrinsic::ID forSigned, llvm::Intrinsic::ID forUnsigned) {
    return builder.CreateBinaryIntrinsic(isSigned(expr.type) ? forSigned : forUnsigned, left, right);
  };
  switch (expr.op) {
  case Op::Negate: return builder.CreateNeg(left);
  case Op::Complement: return builder.CreateNot(left);
  case Op::Add: return builder.CreateAdd(left, right);
  case Op::Sub: return builder.CreateSub(left, right);
  case Op::Mul: return builder.CreateMul(left, right);
  case Op::And: return builder.CreateAnd(left, right);
  case Op::Or: return builder.CreateOr(left, right);
  case Op::Xor: return builder.CreateXor(left, right);
  case Op::AndNot: return builder.CreateAnd(left, builder.CreateNot(right));
  case Op::Min: return bySign(llvm::Intrinsic::smin, llvm::Intrinsic::umin);
  case Op::Max: return bySign(llvm::Intrinsic::smax, llvm::Intrinsic::umax);
  case Op::Div:
  case Op::Rem: return divide(expr, left, right);
  case Op::Shl:
  case Op::Shr: return shift(expr, left, right);
  default: llvm_unreachable("not an integer operator");
  }
}

Value *FunctionEmitter::floatArithmetic(Op op, Value *left, Value *right) {
  switch (op) {
  case Op::Negate: return builder.CreateFNeg(left);
  case Op::Add: return builder.CreateFAdd(left, right);
  case Op::Sub: return builder.CreateFSub(left, right);
  case Op::Mul: return builder.CreateFMul(left, right);
  case Op::Div: return builder.CreateFDiv(left, right);
  case Op::Min: return builder.CreateMinimum(left, right);
  case Op::Max: return builder.CreateMaximum(left, right);
  default: llvm_unreachable("not a float operator");
  }
}

Value *FunctionEmitter::divide(const Expr &expr, Value *dividend, Value *divisor) {
  check(builder.CreateIsNotNull(divisor), rt::panicdivide);
  if (!isSigned(expr.type))
    return expr.op == Op::Div ? builder.CreateUDiv(dividend, divisor) : builder.CreateURem(dividend, divisor);
  // The most negative number divided by -1 overflows, so -1 is replaced by 1 and the sign applied by hand.
  llvm::Type *type = divisor->getType();
  Value *isMinusOne = builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type));
  if (const auto *known = llvm::dyn_cast<llvm::ConstantInt>(isMinusOne); known == nullptr || known->isOne()) {
    divisor = builder.CreateSelect(isMinusOne, llvm::ConstantInt::get(type, 1), divisor);
    if (expr.op == Op::Div)
      dividend = builder.CreateSelect(isMinusOne, builder.CreateNeg(dividend), dividend);
  }
  return expr.op == Op::Div ? builder.CreateSDiv(dividend, divisor) : builder.CreateSRem(dividend, divisor);
}

Value *FunctionEmitter::shift(const Expr &expr, Value *value, Value *count) {
  if (isSigned(expr.operand(1)->type))
    check(builder.CreateIsNotNeg(count), rt::panicshift);
  llvm::Type *type = value->getType();
  const unsigned width = type->getIntegerBitWidth();
  Value *isInRange = builder.CreateICmpULT(count, llvm::ConstantInt::get(count->getType(), width));
  count = builder.CreateZExtOrTrunc(count, type);
  const auto unlessBeyond = [&](Value *within, std::uint64_t beyond) {
    Value *otherwise = llvm::ConstantInt::get(type, beyond);
    if (const auto *known = llvm::dyn_cast<llvm::ConstantInt>(isInRange))
      return known->isOne() ? within : otherwise;
    return builder.CreateSelect(isInRange, within, otherwise);
  };
  if (expr.op == Op::Shr && isSigned(expr.type))
    return builder.CreateAShr(value, unlessBeyond(count, width - 1));
  return unlessBeyond(expr.op == Op::Shl ? builder.CreateShl(value, count) : builder.CreateLShr(value, count),
                      0);
}

Value *FunctionEmitter::coerce(Value *value, llvm::Type *type) {
  if (value->getType()->isIntegerTy() && type->isIntegerTy())
    return builder.CreateZExtOrTrunc(value, type);
  return builder.CreateBitOrPointerCast(value, type);
}

Value *FunctionEmitter::convert(Value *value, const ir::Type *from, const ir::Type *to) {
  llvm::Type *type = shapes.of(to).scalars.front().type;
  if (from->isFloat())
    return to->isFloat() ? builder.CreateFPCast(value, type)
                         : builder.CreateTrunc(truncateFloat(value, to), type);
  if (to->isFloat())
    return isSigned(from) ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  return isSigned(from) && type->isIntegerTy() ? builder.CreateSExtOrTrunc(value, type) : coerce(value, type);
}

/// Uses the instructions that gc does, so that values out of range give the same results.
Value *FunctionEmitter::truncateFloat(Value *value, const ir::Type *to) {
  const auto truncate = [&](Value *number, bool isWide) -> Value * {
    number = builder.CreateFPExt(number, builder.getDoubleTy());
    Value *vector = builder.CreateInsertElement(llvm::FixedVectorType::get(builder.getDoubleTy(), 2), number,
                                                std::uint64_t{0});
    return builder.CreateIntrinsic(
        isWide ? llvm::Intrinsic::x86_sse2_cvttsd2si64 : llvm::Intrinsic::x86_sse2_cvttsd2si, {vector});
  };
  if (to->size() < sizeof(std::uint64_t) || isSigned(to))
    return truncate(value,
                    to->size() == sizeof(std::uint64_t) || to->underlyingKind() == types::Kind::Uint32);
  constexpr std::uint64_t topBit = std::uint64_t{1} << 63;
  Value *cutoff = llvm::ConstantFP::get(value->getType(), static_cast<double>(topBit));
  Value *small = truncate(value, true);
  Value *large = builder.CreateOr(truncate(builder.CreateFSub(value, cutoff), true), topBit);
  return builder.CreateSelect(builder.CreateFCmpOLT(value, cutoff), small, large);
}

} // namespace lowgo::codegen
