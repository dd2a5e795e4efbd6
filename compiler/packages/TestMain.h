// Writes the main package of a test binary.
#pragma once

#include "packages/Loader.h"

namespace lowgo::packages {

/// A package with its tests. Either part may be null.
struct TestedPackage {
  Package *internal = nullptr; ///< The package itself, with the test files that are in it.
  Package *external = nullptr; ///< The files of package NAME_test.

  /// `loader` must not have loaded anything yet.
  static llvm::Expected<TestedPackage> load(Loader &loader, const Target &target);

  std::vector<Package *> parts() const;
  bool hasTestFiles() const;
};

/// Loads a command that passes the tests, benchmarks, fuzz targets and examples to package testing.
llvm::Expected<Package *> loadTestMain(Loader &loader, const Target &target, const TestedPackage &tested);

} // namespace lowgo::packages
