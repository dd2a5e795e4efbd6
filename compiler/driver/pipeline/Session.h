// What all the steps of one command share.
#pragma once

#include "driver/request/Request.h"
#include "packages/Cache.h"
#include "packages/Package.h"
#include "packages/Workspace.h"

#include "llvm/Support/MemoryBuffer.h"

namespace lowgo::driver {

/// The folder of the runtime and the overlay: lib/lowgo, beside the folder of the executable.
std::string findHome();

struct Session {
  const Request &request;
  packages::Workspace workspace;
  /// These three are there only for commands that go beyond checking.
  std::optional<packages::Cache> cache;
  std::unique_ptr<llvm::MemoryBuffer> fastPaths;
  /// Covers the compiler, the fast paths and the flags that change code.
  std::string compilerKey;

  /// The path of a file of which a seeded build has its own.
  std::string runtimeFile(llvm::StringRef name) const;

  static llvm::Expected<Session> open(const Request &request);
};

/// Whether --stats counts the package: those that the user is working on, and any under test.
bool isCounted(const Request &request, const packages::Package &package);

} // namespace lowgo::driver
