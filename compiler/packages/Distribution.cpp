#include "packages/Distribution.h"

#include "check/Check.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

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

} // namespace

std::optional<unsigned> parseLanguageVersion(llvm::StringRef text) {
  unsigned version = 0;
  if (!text.consume_front("1.") || text.consumeInteger(10, version))
    return std::nullopt;
  return version;
}

Distribution Distribution::find(llvm::StringRef home, llvm::StringRef folder) {
  std::string found = "none was found";
  for (const std::string &root : candidateRoots(home, folder)) {
    std::string text = root.empty() ? "" : readText(joinPath(root, "VERSION"));
    llvm::StringRef version = llvm::StringRef(text).split('\n').first.trim();
    if (!version.starts_with("go"))
      continue;
    if (parseLanguageVersion(version.drop_front(2)) == check::latestLanguageVersion)
      return {root, version.str(), ""};
    found = root + " holds " + version.str();
  }
  return {"", "go1." + std::to_string(check::latestLanguageVersion),
          llvm::formatv("the standard library comes from a Go 1.{0} distribution, but {1}; "
                        "run tools/dev build to get one, or set LOWGO_GOROOT to its folder",
                        check::latestLanguageVersion, found)};
}

std::vector<std::string> Distribution::compatibilitySettings(unsigned languageVersion) const {
  std::vector<std::string> settings;
  if (root.empty() || languageVersion >= check::latestLanguageVersion)
    return settings;
  // Older modules behave as this version did, the first to have such settings.
  constexpr unsigned oldestVersion = 20;
  llvm::Regex row(R"re(^[[:space:]]*\{Name: "([^"]+)".* Changed: ([0-9]+), Old: "([^"]*)")re");
  std::string table = readText(joinPath(root, "src/internal/godebugs/table.go"));
  for (llvm::StringRef line : llvm::split(table, '\n')) {
    llvm::SmallVector<llvm::StringRef> fields;
    unsigned changed = 0;
    if (row.match(line, &fields) && llvm::to_integer(fields[2], changed) &&
        changed > std::max(languageVersion, oldestVersion))
      settings.push_back((fields[1] + "=" + fields[3]).str());
  }
  return settings;
}

} // namespace lowgo::packages
