// Calls of functions, methods and func values.
#include "lower/BodyLowerer.h"
#include "lower/Library.h"

namespace lowgo::lower {

Expr *BodyLowerer::lower(const syntax::CallExpr &call) {
  const syntax::Expr &callee = *syntax::unparen(call.callee);
  if (callee.role == syntax::Role::Type)
    return lowerConversion(*call.args.front(), typeOf(callee));
  if (callee.role == syntax::Role::Builtin)
    return lowerBuiltin(call, callee.builtin);

  const auto *selector = llvm::dyn_cast<syntax::SelectorExpr>(&callee);
  if (selector != nullptr && selector->selection == syntax::Selection::MethodValue) {
    const types::Member &method = selectMethod(*selector);
    Expr *receiver = receiverFor(build, lowerExpr(*selector->operand), method);
    if (method.func == nullptr && package.module.optimize)
      package.noteImplementations(method);
    return package.callMethod(build, method, receiver, lowerArguments(call, *method.signature()));
  }

  Expr *value = lowerExpr(callee);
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
  Values arguments = lowerValues(call.args);
  if (signature.variadic && !call.hasDots) {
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
