// Calls of functions, methods and func values.
#include "lower/BodyLowerer.h"
#include "lower/Library.h"

namespace lowgo::lower {

namespace {

/// For //go:uintptrescapes: moves to the heap what `argument` converts pointers to, and has the collector
/// scan a variadic list of them.
void leakUintptrs(ir::Builder &build, Expr &argument) {
  if (argument.op == Op::Convert && argument.type->isInteger() &&
      ir::isPointerLike(argument.operand()->type)) {
    argument.operands.front() = build.stable(argument.operand());
    build.evaluate(build.intrinsic(ir::Intrinsic::escape, build.noValue(), argument.operand()));
  } else if (argument.op == Op::Slice && argument.operand()->op == Op::New &&
             !argument.operand()->operands.empty() &&
             ir::elementOf(argument.type)->underlyingKind() == types::Kind::Uintptr) {
    Expr *&allocation = argument.operands.front();
    Expr *list = allocation->operand();
    for (const Expr *element : list->operands)
      leakUintptrs(build, *element->operand());
    const Type *words = build.types.arrayOf(build.rawPointer(), list->type->as<types::Array>()->length);
    allocation = build.convert(build.make(Op::New, build.types.pointerTo(words), list), allocation->type);
  }
}

} // namespace

Expr *BodyLowerer::lower(const syntax::CallExpr &call) {
  Expr *lowered = lowerCall(call);
  if (lowered->op == Op::CallDirect && lowered->function->leaksUintptrs)
    for (Expr *argument : lowered->operands)
      leakUintptrs(build, *argument);
  return lowered;
}

Expr *BodyLowerer::lowerCall(const syntax::CallExpr &call) {
  const syntax::Expr &callee = *syntax::unparen(call.callee);
  if (callee.role == syntax::Role::Type)
    return lowerConversion(*call.args.front(), typeOf(callee));
  if (callee.role == syntax::Role::Builtin)
    return lowerBuiltin(call, callee.builtin);

  const auto *selector = llvm::dyn_cast<syntax::SelectorExpr>(&callee);
  if (selector != nullptr && selector->selection == syntax::Selection::MethodValue) {
    const types::Member &method = selectMethod(*selector);
    Expr *receiver = receiverFor(build, lowerExpr(*selector->operand), method);
    const bool isDynamic = method.func == nullptr && !llvm::isa<types::TypeParam>(selector->operand->type);
    receiver = order::earlyIf(isDynamic && order::isEarlyCallee({callee, *receiver}), build, receiver);
    if (method.func == nullptr && package.module.optimize)
      package.noteImplementations(method);
    return package.callMethod(build, method, receiver, lowerArguments(call, *method.signature()));
  }

  Expr *value = lowerExpr(callee);
  value = order::earlyIf(order::isEarlyCallee({callee, *value}), build, value);
  const auto &signature = *value->type->as<types::Signature>();
  Values operands = lowerArguments(call, signature);
  if (value->op == Op::FunctionValue)
    return callFunction(*value->function, operands);
  operands.insert(operands.begin(), value);
  return build.make(Op::Call, build.valuesType(signature.results), operands);
}

Expr *BodyLowerer::callFunction(ir::Function &callee, ir::Exprs arguments) {
  if (callee.symbol == library::exit)
    function.exitCall = build.at.pos;
  if (callee.symbol == library::closurePointer) {
    function.usesContext = function.noInline = true;
    return build.convert(build.make(Op::Context, build.rawPointer()), callee.signature->results.front());
  }
  return build.call(callee, arguments);
}

/// One value for each parameter: those for a variadic one are gathered in a slice.
BodyLowerer::Values BodyLowerer::lowerArguments(const syntax::CallExpr &call,
                                                const types::Signature &signature) {
  const bool gathers = signature.variadic && !call.hasDots;
  Values arguments = lowerValues(call.args, [&](size_t index) {
    const bool isGathered = gathers && index + 1 >= signature.params.size();
    return isGathered ? ir::elementOf(signature.params.back()) : signature.params[index];
  });
  if (gathers) {
    const Type *slice = signature.params.back();
    const ir::Exprs extra = ir::Exprs(arguments).drop_front(signature.params.size() - 1);
    Expr *gathered =
        extra.empty() ? build.zero(slice) : sliceOfNew(arrayOf(extra, ir::elementOf(slice)), slice);
    arguments.resize(signature.params.size());
    arguments.back() = gathered;
  }
  for (auto [argument, type] : llvm::zip_equal(arguments, signature.params))
    argument = assignable(argument, type);
  return arguments;
}

} // namespace lowgo::lower
