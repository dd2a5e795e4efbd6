#include "ir/AddressedFunctions.h"

#include "ir/Traverse.h"

namespace lowgo::ir {

llvm::StringSet<> findAddressedFunctions(const Module &module) {
  llvm::StringSet<> symbols;
  const auto add = [&](const Function *function) {
    if (function != nullptr)
      symbols.insert(function->symbol);
  };
  const auto visit = [&](const Expr &expr) {
    if (expr.op == Op::FunctionValue || expr.op == Op::Code || expr.op == Op::CallClosure)
      add(expr.function);
  };
  for (const Function &function : module.functions) {
    if (function.isDefinedHere()) {
      forEachExpr(function.body, visit);
      forEachExpr(function.pad, visit);
    }
  }
  for (const Variable *global : module.globals)
    forEachExpr(global->initial, visit);
  for (const TypeCode &code : module.typeCode.values()) {
    add(code.equal);
    add(code.hashKey);
    for (const TypeCode::Method &method : code.methods) {
      add(method.viaInterface.function);
      add(method.direct.function);
    }
  }
  for (const auto &[key, methods] : module.itabs)
    llvm::for_each(methods, add);
  return symbols;
}

} // namespace lowgo::ir
