// llvm::writeToOutput would end the process on a full disk. llvm::sys::fs::TempFile takes each % in a path
// for a place to fill, and a kill leaves its file behind.
#include "packages/WholeFile.h"

#include "packages/Paths.h"

#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

namespace lowgo::packages {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAll(int file, const llvm::Twine &contents) {
  llvm::raw_fd_ostream out(file, /*shouldClose=*/false);
  (out << contents).flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

/// The file gets its name only once it is whole, on every file system that allows that. NFS does not.
std::error_code writeDraft(const std::string &path, const llvm::Twine &contents, unsigned mode) {
  const std::string folder = joinPath(llvm::sys::path::parent_path(path), ".");
  const int nameless = open(folder.c_str(), O_WRONLY | O_CLOEXEC | O_TMPFILE, mode);
  const int file =
      nameless >= 0 ? nameless : open(path.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode);
  if (file < 0)
    return llvm::errnoAsErrorCode();
  std::error_code error = writeAll(file, contents);
  if (!error && nameless >= 0 &&
      linkat(AT_FDCWD, pathOfDescriptor(file).c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0)
    error = llvm::errnoAsErrorCode();
  if (close(file) != 0 && !error)
    error = llvm::errnoAsErrorCode();
  return error;
}

} // namespace

llvm::Error writeWhole(const llvm::Twine &path, const llvm::Twine &contents, FileUse use) {
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".tmp%%%%%%%", suffix, /*MakeAbsolute=*/false);
  const std::string draft = (path + suffix).str();
  const unsigned mode = use == FileUse::Executable ? fs::all_all : fs::all_read | fs::all_write;
  // It is closed before the rename, since nobody can run a file that is open for writing.
  std::error_code error = writeDraft(draft, contents, mode);
  if (!error)
    error = fs::rename(draft, path);
  if (!error)
    return llvm::Error::success();
  std::ignore = fs::remove(draft);
  return llvm::createFileError(path, error);
}

} // namespace lowgo::packages
