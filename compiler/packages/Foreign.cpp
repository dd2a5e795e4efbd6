#include "packages/Foreign.h"

#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

/// The names that the first group of `pattern` matches, one for each line at most.
std::vector<ForeignFunction> findNames(StringRef path, StringRef text, StringRef pattern) {
  llvm::Regex expression(pattern);
  std::vector<ForeignFunction> found;
  unsigned number = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++number;
    if (llvm::SmallVector<StringRef> groups; expression.match(line.split("//").first, &groups))
      found.push_back({groups[1].str(), (path + ":" + llvm::Twine(number)).str()});
  }
  return found;
}

} // namespace

std::vector<ForeignFunction> assemblyFunctions(StringRef path, StringRef text) {
  return findNames(path, text, R"(^[[:space:]]*TEXT[[:space:]].*·([^(<+]+))");
}

ForeignFunction firstCgoCall(StringRef path, StringRef text) {
  std::vector<ForeignFunction> calls = findNames(path, text, R"([^[:alnum:]_.](C\.[[:alnum:]_]+)\()");
  return calls.empty() ? ForeignFunction{"C", path.str()} : calls.front();
}

bool containsAssembly(const std::string &folder) {
  return llvm::any_of(listFolder(folder), [&](const FolderEntry &entry) {
    std::string child = joinPath(folder, entry.name);
    return entry.name.ends_with(".s") || (entry.mayHoldPackages() && entry.name != "vendor" &&
                                          !isModuleRoot(child) && containsAssembly(child));
  });
}

} // namespace lowgo::packages
