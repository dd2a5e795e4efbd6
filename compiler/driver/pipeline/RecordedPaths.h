// The names of source files as object code records them, for tracebacks and runtime.Caller.
//
// The standard library's start with $GOROOT, which the runtime expands. So its object code does not depend on
// where the distribution lies, and stays valid when an installation is moved.
#pragma once

#include "driver/pipeline/Session.h"
#include "packages/Package.h"

namespace lowgo::driver {

class RecordedPaths {
public:
  explicit RecordedPaths(const Session &session);

  /// Not while other threads ask for names.
  void add(const packages::Package &package);
  std::string nameOf(llvm::StringRef file) const;

private:
  bool trimsPaths;
  /// What stands for each folder. The nearest to a file counts.
  llvm::StringMap<std::string> prefixes;
};

} // namespace lowgo::driver
