// Links a program, with lld in this process.
#pragma once

#include "driver/pipeline/Build.h"

namespace lowgo::driver {

/// An output that is linked for its errors alone. It is never opened.
constexpr llvm::StringLiteral discardedOutput = "/dev/null";

/// A command whose packages are all in the cache.
class Program {
public:
  /// Compiles `main`, what it imports, and what the runtime needs beside.
  static llvm::Expected<Program> compile(Build &build, Package &main);

  /// The file appears whole or not at all.
  llvm::Error link(llvm::StringRef output) const;
  /// Links into the cache unless that was done before, and gives the path.
  llvm::Expected<std::string> linkInCache() const;

private:
  explicit Program(const Session &session) : session(&session) {}

  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> linkInMemory(bool keepsSymbols) const;

  const Session *session;
  std::vector<Package *> linked;
  std::vector<std::string> runtimeObjects;
  std::vector<std::string> objects; ///< Those of the packages.
  std::string script;
};

} // namespace lowgo::driver
