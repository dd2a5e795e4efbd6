#include "driver/Reports.h"

#include "packages/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace lowgo::driver {

namespace fs = llvm::sys::fs;

llvm::Error checkReportPath(const std::string &path, llvm::function_ref<bool(llvm::StringRef)> isReport) {
  const std::string folder = llvm::sys::path::parent_path(packages::absolute(path)).str();
  if (std::error_code error = fs::access(folder, fs::AccessMode::Write))
    return llvm::createFileError(path, error);
  if (!fs::exists(path))
    return llvm::Error::success();
  if (fs::is_regular_file(path))
    if (auto old = llvm::MemoryBuffer::getFile(path))
      if ((*old)->getBufferSize() == 0 || isReport((*old)->getBuffer()))
        return llvm::Error::success();
  return llvm::createStringError("the output " + path +
                                 " exists and is of another kind; it was left as it is");
}

llvm::Error writeReport(const std::string &path, llvm::function_ref<void(llvm::raw_ostream &)> write) {
  auto temporary = fs::TempFile::create(path + ".%%%%%%");
  if (!temporary)
    return llvm::createFileError(path, temporary.takeError());
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  write(out);
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error ? llvm::joinErrors(llvm::createFileError(path, error), temporary->discard())
               : temporary->keep(path);
}

} // namespace lowgo::driver
