// The go command's settings, which lowgo honours or refuses.
#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lowgo::packages {

/// From the environment, or else from the file that `go env -w` writes. Empty if it is in neither.
std::string goSetting(llvm::StringRef name);

/// The folders of GOPATH, which is ~/go by default.
std::vector<std::string> goPathFolders();
std::string moduleCacheRoot();
/// Where `lowgo install` puts executables. Empty if there is no home folder.
std::string installFolder();

/// The N of GOAMD64=vN, which is 1 by default.
unsigned architectureLevel();

/// Fails if a setting asks for a build that lowgo cannot make, such as one for another system.
llvm::Error checkGoSettings();

} // namespace lowgo::packages
