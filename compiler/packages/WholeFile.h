// Writing a file so that it appears whole or not at all.
#pragma once

#include "llvm/Support/Error.h"

namespace lowgo::packages {

enum class FileUse : bool { Data, Executable };

/// After an error or a kill, what was at `path` is still there.
llvm::Error writeWhole(const llvm::Twine &path, const llvm::Twine &contents, FileUse use = FileUse::Data);

} // namespace lowgo::packages
