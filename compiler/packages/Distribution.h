// The Go distribution, whose standard library lowgo compiles in place.
#pragma once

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

  /// The GODEBUG settings, as name=value, that keep the library as it was in go1.`languageVersion`.
  std::vector<std::string> compatibilitySettings(unsigned languageVersion) const;
};

/// N of "1.N", "1.N.3" or "1.Nrc1".
std::optional<unsigned> parseLanguageVersion(llvm::StringRef text);

} // namespace lowgo::packages
