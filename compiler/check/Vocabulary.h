// The names of the tree, the types and the diagnostics, which nearly every line of the checker uses.
// Only this folder's sources include it.
#pragma once

#include "diagnostics/Diagnostics.h"
#include "syntax/Print.h"
#include "syntax/Walk.h"
#include "types/Context.h"
#include "types/Members.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>

namespace lowgo::check {

using namespace syntax;
using namespace types;

using diagnostics::Error;
using diagnostics::Note;
using diagnostics::Wording;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;
using llvm::StringRef;

using TypeRef = const Type *;
using TypeVector = llvm::SmallVector<TypeRef, 6>;

} // namespace lowgo::check
