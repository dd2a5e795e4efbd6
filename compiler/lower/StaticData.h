// Puts as much of a package variable's initial value as possible into the executable's data.
#pragma once

#include "ir/Builder.h"

namespace lowgo::lower {

/// Sets `global.initial`, and appends assignments for the parts of `value` that only running can tell.
/// What `value` allocates becomes data too, so the code must run only once.
void initializeGlobal(ir::Builder &build, ir::Variable &global, ir::Expr *value);

} // namespace lowgo::lower
