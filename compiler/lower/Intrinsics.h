// Library functions whose body the compiler supplies. Inlining then turns their calls into instructions.
#pragma once

#include "ir/Builder.h"
#include "types/Object.h"

#include <functional>

namespace lowgo::lower {

/// Gives the value that the function returns, or null if it does nothing.
using IntrinsicBody =
    std::function<ir::Expr *(ir::Builder &build, const types::Type *result, ir::Exprs parameters)>;

/// Empty if the function is an ordinary one.
IntrinsicBody intrinsicBodyOf(const types::Func &function);
void defineIntrinsic(ir::Module &module, ir::Function &function, const IntrinsicBody &body);

} // namespace lowgo::lower
