// The files that commands write. Each appears whole or not at all, and replaces only one of its own kind.
#pragma once

#include "driver/pipeline/Session.h"
#include "packages/Package.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace lowgo::driver {

/// As with the go command: the name of the first named file, or else the last element of the import path.
std::string executableName(const Session &session, const packages::Package &command);
/// NAME.test. Named files give it `packageName`.
std::string testBinaryName(const Session &session, const packages::Target &target,
                           llvm::StringRef packageName);

/// Where an executable called `name` goes, given the -o flag. It refuses to replace a file of another kind.
llvm::Expected<std::string> outputPath(const Request &request, llvm::StringRef name, bool isOneOfSeveral);

/// For `explain --html` and --stats-file.
/// Refuses a path that holds anything but an earlier report, as when `--html main.go` lacks the page's name.
llvm::Error checkReportPath(const std::string &path, llvm::function_ref<bool(llvm::StringRef)> isReport);

llvm::Error writeReport(const std::string &path, llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace lowgo::driver
