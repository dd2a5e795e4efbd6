#include "walk/ExprWalker.h"

#include "ir/Traverse.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::walk {

namespace {

constexpr size_t minTableRows = 48;

bool isComparison(Op op) { return op >= Op::Equal && op <= Op::GreaterEqual; }

bool mayBeConvertedPointer(const Expr &argument) {
  if (argument.type->underlyingKind() != types::Kind::Uintptr)
    return false;
  return argument.op == Op::Variable ? argument.variable->role == ir::Variable::Role::Temporary
                                     : argument.op == Op::Convert && argument.operand()->type->hasPointers();
}

bool isBytesAsString(const Expr &expr) {
  return expr.op == Op::Transcode && expr.operand()->type->as<types::Slice>() != nullptr &&
         ir::elementOf(expr.operand()->type)->size() == 1;
}

/// gc keeps an object alive through a call of a function without a body that gets its address as a uintptr.
/// The collector takes such an integer for a pointer, as long as it is in the frame or a register.
Values walkCallDirect(Builder &build, Expr &call) {
  Values kept;
  for (Expr *&argument : call.operands)
    if (!call.function->hasBody && !call.function->isWrittenInCpp() && mayBeConvertedPointer(*argument))
      kept.push_back(argument = build.stable(argument));
  if (kept.empty())
    return {&call};
  Values results = build.temporaries(&call);
  for (Expr *address : kept)
    build.evaluate(build.intrinsic(ir::Intrinsic::keepAlive, build.noValue(), address));
  return results;
}

} // namespace

Expr *ExprWalker::walk(Expr *expr) {
  if (expr == nullptr || expr->isConstant())
    return expr;
  if (expr->op == Op::Variable)
    return homes.lookup_or(expr->variable, expr);
  const llvm::SaveAndRestore position(build.at, expr->at);
  if (expr->op == Op::AndAlso || expr->op == Op::OrElse)
    return build.shortCircuit(expr->op, walk(expr->operand(0)), [&] { return walk(expr->operand(1)); });
  if (expr->op == Op::AppendSlice && expr->operand(1)->op == Op::MakeSlice &&
      expr->operand(1)->operands.size() == 1) {
    Expr *slice = walk(expr->operand());
    return extendWithZeros(build, slice, walk(expr->operand(1)->operand()));
  }
  return rewrite(withWalkedOperands(*expr));
}

Expr &ExprWalker::withWalkedOperands(const Expr &expr) {
  return *build.rebuild(
      expr, llvm::map_to_vector(expr.operands, [&](Expr *operand) { return walkOperand(expr, operand); }));
}

/// A comparison or lookup is over before string(bytes) could change, so it needs no copy.
Expr *ExprWalker::walkOperand(const Expr &parent, Expr *operand) {
  const bool onlyReads = isComparison(parent.op) || parent.op == Op::MapIndex || parent.op == Op::MapLookup;
  if (!onlyReads || !isBytesAsString(*operand))
    return walk(operand);
  Expr *bytes = build.stable(walk(operand->operand()));
  return build.make(Op::Composite, operand->type,
                    {build.field(bytes, ir::Data), build.field(bytes, ir::Len)});
}

Expr *ExprWalker::rewrite(Expr &expr) {
  const bool escapes = static_cast<bool>(expr.escape);
  Expr *first = expr.operands.empty() ? nullptr : expr.operand();
  switch (expr.op) {
  case Op::AddressOf: return build.convert(build.addressOf(first), expr.type);
  case Op::Composite:
    if (expr.operands.size() >= minTableRows)
      ir::keepTemporariesInMemory(expr);
    return &expr;
  case Op::New: return allocate(build, ir::elementOf(expr.type), first, escapes);
  case Op::Closure: {
    Expr *contents = closureContents(build, expr);
    return build.convert(allocate(build, contents->type, contents, escapes), expr.type);
  }
  case Op::MakeSlice: return walkMakeSlice(build, expr);
  case Op::MakeMap: return walkMakeMap(build, expr);
  case Op::MakeChan: return walkMakeChan(build, expr);
  case Op::Box: return walkBox(build, expr);
  case Op::Unbox: return walkUnbox(build, expr);
  case Op::Reinterface: return walkReinterface(build, expr);
  case Op::DynamicType: return dynamicTypeOf(build, first);
  case Op::Concat: return walkConcat(build, expr);
  case Op::Transcode: return walkTranscode(build, expr);
  case Op::Length:
    return first->type->as<types::Map>() != nullptr ? lengthOfMap(build, first)
                                                    : build.call(rt::chanlen, first);
  case Op::Capacity: return build.call(rt::chancap, first);
  case Op::MapIndex: return walkMapLookup(build, expr).front();
  case Op::MapInsert: return walkMapInsert(build, expr);
  case Op::Append: return walkAppend(build, expr, bufferFlagFor(expr));
  case Op::AppendSlice: return walkAppendSlice(build, expr);
  case Op::Copy: return walkCopy(build, expr);
  case Op::Close: return build.call(rt::closechan, first);
  case Op::Panic: return build.call(rt::gopanic, first);
  case Op::Recover: return build.call(rt::gorecover, first);
  default: return expr.op >= Op::Negate && expr.op <= Op::Convert ? rewriteOperator(expr) : &expr;
  }
}

/// Only the first append to each variable gets a buffer, which keeps frames small.
Expr *ExprWalker::bufferFlagFor(const Expr &append) {
  const Expr &slice = *append.operand();
  if (!build.module.optimize || slice.op != Op::Variable || !canAppendInFrame(append) ||
      !buffered.insert(slice.variable).second)
    return nullptr;
  Expr *flag = nullptr;
  build.atStart([&] { flag = build.declare("hasBuffer", build.boolType(), build.boolean(true)); });
  return flag;
}

/// Codegen knows operators only on scalars.
Expr *ExprWalker::rewriteOperator(Expr &expr) {
  const Type *type = expr.operand()->type;
  if (ir::isScalar(type))
    return &expr;
  if (expr.op == Op::Equal || expr.op == Op::NotEqual) {
    Expr *equal = walkEqual(build, expr.operand(0), expr.operand(1));
    return expr.op == Op::Equal ? equal : build.negation(equal);
  }
  if (type->isComplex())
    return walkComplex(build, expr);
  return expr.op == Op::Convert ? &expr : walkStringOrder(build, expr);
}

Values ExprWalker::walkResults(Expr &expr, bool areUsed) {
  const llvm::SaveAndRestore position(build.at, expr.at);
  switch (expr.op) {
  case Op::MapLookup: return walkMapLookup(build, withWalkedOperands(expr));
  case Op::Receive: return walkReceive(build, withWalkedOperands(expr), areUsed);
  case Op::CallDirect: return walkCallDirect(build, withWalkedOperands(expr));
  case Op::CallMethod: return walkCallMethod(build, withWalkedOperands(expr));
  case Op::Send: walkSend(build, withWalkedOperands(expr)); return {};
  case Op::Delete: walkDelete(build, withWalkedOperands(expr)); return {};
  case Op::Print: walkPrint(build, withWalkedOperands(expr)); return {};
  case Op::Clear:
    (expr.operand()->type->as<types::Map>() != nullptr ? clearMap : clearSlice)(build, walk(expr.operand()));
    return {};
  default: return {walk(&expr)};
  }
}

} // namespace lowgo::walk
