#include "lower/Library.h"

#include "types/Object.h"

namespace lowgo::lower::library {

void applyKnownTraits(ir::Function &function) {
  function.isWrapper |= function.symbol == "reflect.callReflect" || function.symbol == "reflect.callMethod";
  // The map's code tests for nil itself wherever a program can cause one.
  function.skipsNilChecks = function.package->path == "internal/runtime/maps";
  // The child of a vfork runs on its parent's stack.
  function.returnsTwice = function.symbol == "syscall.rawVforkSyscall";
}

bool asksForMethods(const types::Package &user, const types::Member &method) {
  const types::TypeList results = method.signature()->results;
  if (user.path == "reflect" || results.empty() ||
      !llvm::is_contained({"Method", "MethodByName", "Methods"}, method.name))
    return false;
  // The call may be through an interface of the user's own, so only the result tells.
  return method.type->hasTypeParams() ||
         llvm::StringRef(types::linkName(results.front())).contains("reflect.");
}

bool isBenchmarkLoop(const syntax::ForStmt &loop) {
  const auto *call = llvm::dyn_cast_if_present<syntax::CallExpr>(loop.condition);
  const auto *selector = call != nullptr ? llvm::dyn_cast<syntax::SelectorExpr>(call->callee) : nullptr;
  const types::Func *method =
      selector != nullptr && selector->member != nullptr ? selector->member->func : nullptr;
  return method != nullptr && method->name == "Loop" && method->package->path == "testing";
}

} // namespace lowgo::lower::library
