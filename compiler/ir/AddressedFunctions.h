// The functions that can be reached otherwise than by a direct call.
#pragma once

#include "ir/Module.h"

#include <llvm/ADT/StringSet.h>

namespace lowgo::ir {

/// The symbols of those whose address is in the module's code, static data, descriptors or itabs.
llvm::StringSet<> findAddressedFunctions(const Module &module);

} // namespace lowgo::ir
