#include "packages/GoEnvironment.h"

#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

struct Restriction {
  StringRef name;
  StringRef allowed; ///< Separated by spaces. The setting may also be empty.
  StringRef reason;
};

constexpr Restriction restrictions[] = {
    {"GOOS", "linux", "lowgo builds only for linux/amd64"},
    {"GOARCH", "amd64", "lowgo builds only for linux/amd64"},
    {"GOAMD64", "v1 v2 v3 v4", "the levels are v1 to v4"},
    {"CGO_ENABLED", "0 1", "it must be 0 or 1"},
    {"GO111MODULE", "on off auto", "it must be on, off or auto"},
    {"GOEXPERIMENT", "", "lowgo has only Go 1.26's default experiments"},
    {"GOFIPS140", "off", "lowgo has no FIPS 140 mode"},
};

std::string variable(StringRef name) { return llvm::sys::Process::GetEnv(name).value_or(""); }

std::string readSettingsFile() {
  std::string path = variable("GOENV");
  if (llvm::SmallString<128> folder; path.empty() && llvm::sys::path::user_config_directory(folder))
    path = joinPath(folder, "go/env");
  return path == "off" ? "" : readText(path);
}

std::string inFirstGoPath(StringRef name) {
  std::vector<std::string> folders = goPathFolders();
  return folders.empty() ? "" : joinPath(folders.front(), name);
}

} // namespace

std::string goSetting(StringRef name) {
  if (std::string value = variable(name); !value.empty())
    return value;
  static const std::string file = readSettingsFile();
  for (StringRef line : llvm::split(file, '\n'))
    if (auto [key, value] = line.rtrim().split('='); key == name)
      return value.str();
  return "";
}

std::vector<std::string> goPathFolders() {
  std::string list = goSetting("GOPATH");
  if (std::string home = variable("HOME"); list.empty() && !home.empty())
    list = joinPath(home, "go");
  std::vector<std::string> folders;
  for (StringRef folder : llvm::split(list, ':'))
    if (!folder.empty())
      folders.push_back(absolute(folder));
  return folders;
}

std::string moduleCacheRoot() {
  std::string folder = goSetting("GOMODCACHE");
  return folder.empty() ? inFirstGoPath("pkg/mod") : absolute(folder);
}

std::string installFolder() {
  std::string folder = goSetting("GOBIN");
  return folder.empty() ? inFirstGoPath("bin") : absolute(folder);
}

unsigned architectureLevel() {
  unsigned level = 1;
  llvm::to_integer(StringRef(goSetting("GOAMD64")).ltrim('v'), level);
  return level;
}

llvm::Error checkGoSettings() {
  for (const Restriction &restriction : restrictions)
    if (std::string value = goSetting(restriction.name);
        !value.empty() && !llvm::is_contained(wordsOf(restriction.allowed), value))
      return llvm::createStringError(restriction.name + "=" + value +
                                     " is not supported: " + restriction.reason);
  return llvm::Error::success();
}

} // namespace lowgo::packages
