#include "driver/commands/Reports.h"

#include "packages/Paths.h"
#include "packages/WholeFile.h"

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
  std::string text;
  llvm::raw_string_ostream out(text);
  write(out);
  return packages::writeWhole(path, text);
}

} // namespace lowgo::driver
