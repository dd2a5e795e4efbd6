// What the variables that are assigned only once must hold. Inlining leaves many of those.
#pragma once

#include "ir/Module.h"

namespace lowgo::escape {

class KnownValues {
public:
  KnownValues(const ir::Module &module, const ir::Function &function);

  /// The function that a Call or CallMethod runs, unless it panics on nil. Null if that is not known.
  [[nodiscard]] ir::Function *calleeOf(const ir::Expr &call) const;
  /// The constant that `value` always equals, or else `value`.
  [[nodiscard]] ir::Expr *constantOr(ir::Expr *value) const;

private:
  [[nodiscard]] const ir::Expr &sourceOf(const ir::Expr &value) const;

  const ir::Module &module;
  /// Each local variable's only value besides zero. Null if it has several.
  llvm::DenseMap<const ir::Variable *, ir::Expr *> values;
};

} // namespace lowgo::escape
