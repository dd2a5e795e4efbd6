#include "packages/Paths.h"

#include "source/Encoding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace lowgo::packages {

namespace fs = llvm::sys::fs;

std::vector<FolderEntry> listFolder(llvm::StringRef folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end; !error && entry != end;
       entry.increment(error))
    entries.push_back({llvm::sys::path::filename(entry->path()).str(), entry->type()});
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

bool hasGoFiles(llvm::StringRef folder) {
  return llvm::any_of(listFolder(folder), [](const FolderEntry &entry) {
    return !entry.isFolder() && entry.name.ends_with(".go");
  });
}

bool isModuleRoot(llvm::StringRef folder) { return fs::exists(joinPath(folder, "go.mod")); }

bool isFolderPath(llvm::StringRef path) {
  llvm::StringRef first = path.split('/').first;
  return first.empty() || first == "." || first == "..";
}

bool hasStandardForm(llvm::StringRef importPath) { return !importPath.split('/').first.contains('.'); }

bool isMajorVersion(llvm::StringRef element) {
  unsigned version = 0;
  return element.consume_front("v") && !element.starts_with("0") && llvm::to_integer(element, version, 10) &&
         version > 1;
}

std::string joinPath(llvm::StringRef parent, llvm::StringRef child) {
  bool needsSlash = !parent.empty() && !child.empty() && !parent.ends_with("/");
  return (parent + (needsSlash ? "/" : "") + child).str();
}

std::string pathOfDescriptor(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

std::string absolute(llvm::StringRef path) {
  llvm::SmallString<128> result(path);
  std::ignore = fs::make_absolute(result); // Without a working folder, opening the path reports the error.
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return std::string(result);
}

std::string folderFrom(llvm::StringRef base, llvm::StringRef path) {
  return absolute(path.starts_with("/") ? path.str() : joinPath(base, path));
}

std::optional<llvm::StringRef> pathWithin(llvm::StringRef parent, llvm::StringRef path) {
  if (path.consume_front(parent.rtrim('/')) && (path.empty() || path.consume_front("/")))
    return path;
  return std::nullopt;
}

std::optional<std::string> findAbove(llvm::StringRef folder, llvm::StringRef name) {
  for (; !folder.empty(); folder = llvm::sys::path::parent_path(folder))
    if (std::string path = joinPath(folder, name); fs::exists(path))
      return path;
  return std::nullopt;
}

std::string readText(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFile(path);
  return buffer ? source::withoutByteOrderMark((*buffer)->getBuffer()).str() : "";
}

llvm::Error checkEncoding(llvm::StringRef path, llvm::StringRef text) {
  if (source::isUtf16(text))
    return llvm::createStringError(path + ": the file is in UTF-16; save it as UTF-8");
  if (source::endsLinesInCarriageReturns(text))
    return llvm::createStringError(path + ": the lines end in CR alone; save it with LF or CRLF");
  return llvm::Error::success();
}

llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words);
  return words;
}

} // namespace lowgo::packages
