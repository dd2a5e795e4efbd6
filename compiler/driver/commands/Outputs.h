// The files that commands write. Each appears whole or not at all, and replaces only one of its own kind.
#pragma once

#include "driver/request/Request.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// Where an executable called `name` goes, given the -o flag. It refuses to replace a file of another kind.
llvm::Expected<std::string> outputPath(const Request &request, llvm::StringRef name, bool isOneOfSeveral);

/// For `explain --html` and --stats-file.
/// Refuses a path that holds anything but an earlier report, as when `--html main.go` lacks the page's name.
llvm::Error checkReportPath(const std::string &path, llvm::function_ref<bool(llvm::StringRef)> isReport);

llvm::Error writeReport(const std::string &path, llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace lowgo::driver
