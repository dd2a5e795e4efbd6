// Strings as Go literals.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace lowgo::types {

/// `text` in double quotes, escaped as gc escapes a struct tag in a type's name.
std::string quote(llvm::StringRef text);

} // namespace lowgo::types
