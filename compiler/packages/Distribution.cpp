#include "packages/Distribution.h"

#include "check/Check.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace lowgo::packages {
namespace {

std::string realPath(llvm::StringRef path) {
  llvm::SmallString<128> result;
  return path.empty() || llvm::sys::fs::real_path(path, result) ? "" : std::string(result);
}

std::vector<std::string> candidateRoots(llvm::StringRef home, llvm::StringRef folder) {
  using llvm::sys::path::parent_path;
  if (auto chosen = llvm::sys::Process::GetEnv("LOWGO_GOROOT"))
    return {realPath(*chosen)};
  auto command = llvm::sys::findProgramByName("go");
  auto library = findAbove(folder, "src/unsafe/unsafe.go");
  std::string around = library ? parent_path(parent_path(parent_path(*library))).str() : "";
  return {pathWithin(joinPath(around, "src"), folder) ? around : "", realPath(joinPath(home, "goroot")),
          realPath(llvm::sys::Process::GetEnv("GOROOT").value_or("")),
          command ? parent_path(parent_path(realPath(*command))).str() : ""};
}

/// A vendor may add to the version in its VERSION file, as in "go1.26.3-acme".
std::optional<GoVersion> parseRelease(llvm::StringRef version) {
  return GoVersion::parse(
      version.drop_front(2).take_while([](char c) { return llvm::isAlnum(c) || c == '.'; }));
}

} // namespace

Distribution Distribution::find(llvm::StringRef home, llvm::StringRef folder) {
  std::string found = "none was found";
  for (const std::string &root : candidateRoots(home, folder)) {
    std::string text = root.empty() ? "" : readText(joinPath(root, "VERSION"));
    llvm::StringRef version = llvm::StringRef(text).split('\n').first.trim();
    if (!version.starts_with("go"))
      continue;
    if (parseRelease(version).value_or(GoVersion()).language == check::latestLanguageVersion)
      return {root, version.str(), ""};
    found = root + " holds " + version.str();
  }
  return {"", "go1." + std::to_string(check::latestLanguageVersion),
          llvm::formatv("the standard library comes from a Go 1.{0} distribution, but {1}; "
                        "run tools/dev build to get one, or set LOWGO_GOROOT to its folder",
                        check::latestLanguageVersion, found)};
}

GoVersion Distribution::release() const {
  const GoVersion named = parseRelease(version).value_or(GoVersion());
  return named.stage == GoVersion::Stage::Language ? GoVersion::latest() : named;
}

} // namespace lowgo::packages
