#include "packages/WholeFile.h"

#include "llvm/Support/FileSystem.h"

namespace lowgo::packages {

// llvm::writeToOutput would end the process on a full disk.
llvm::Error writeWhole(const llvm::Twine &path, const llvm::Twine &contents, FileUse use) {
  namespace fs = llvm::sys::fs;
  auto draft = fs::TempFile::create(path + ".tmp%%%%%%%",
                                    use == FileUse::Executable ? fs::all_all : fs::all_read | fs::all_write);
  if (!draft)
    return llvm::createFileError(path, draft.takeError());
  llvm::raw_fd_ostream out(draft->FD, /*shouldClose=*/false);
  (out << contents).flush();
  const std::error_code error = out.error();
  out.clear_error();
  if (error)
    return llvm::joinErrors(llvm::createFileError(path, error), draft->discard());
  return draft->keep(path);
}

} // namespace lowgo::packages
