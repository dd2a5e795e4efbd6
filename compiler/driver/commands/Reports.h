// The files that `explain --html` and --stats-file write. Each appears whole or not at all.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// Refuses a path that holds anything but an earlier report, as when `--html main.go` lacks the page's name.
llvm::Error checkReportPath(const std::string &path, llvm::function_ref<bool(llvm::StringRef)> isReport);

llvm::Error writeReport(const std::string &path, llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace lowgo::driver
