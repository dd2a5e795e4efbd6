// The Go distribution, whose standard library lowgo compiles in place.
#pragma once

#include "packages/GoVersion.h"

#include "llvm/Support/Error.h"

#include <string>

namespace lowgo::packages {

struct Distribution {
  std::string root;    ///< Empty if there is none, and `problem` says why.
  std::string version; ///< Such as "go1.26.3".
  std::string problem;

  /// Takes $LOWGO_GOROOT if it is set. Otherwise the first Go 1.26 among the one whose source `folder` lies
  /// in, the one in `home`, $GOROOT and the `go` on the PATH.
  static Distribution find(llvm::StringRef home, llvm::StringRef folder);

  /// The most that a `go` line may ask for.
  GoVersion release() const;
};

} // namespace lowgo::packages
