#include "driver/commands/Outputs.h"

#include "driver/pipeline/Link.h"
#include "packages/Paths.h"
#include "packages/WholeFile.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace lowgo::driver {

namespace {

namespace fs = llvm::sys::fs;

bool isExecutable(llvm::StringRef bytes) {
  const llvm::file_magic kind = llvm::identify_magic(bytes);
  return kind == llvm::file_magic::elf_executable || kind == llvm::file_magic::elf_shared_object;
}

/// An empty file, as mktemp leaves, is of every kind. But even an empty source file may matter.
bool isReplaceable(const std::string &path, llvm::function_ref<bool(llvm::StringRef)> isOfKind) {
  if (!fs::exists(path))
    return true;
  if (!fs::is_regular_file(path))
    return false;
  const auto old = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!old)
    return false;
  const bool isSource =
      llvm::is_contained({".go", ".s", ".mod", ".sum", ".work"}, llvm::sys::path::extension(path));
  return (*old)->getBufferSize() == 0 ? !isSource : isOfKind((*old)->getBuffer());
}

} // namespace

/// With modules, a major version at the end of the path does not count.
static std::string nameOfPlace(const Session &session, const packages::Place &place) {
  using namespace llvm::sys::path;
  if (place.path == packages::unnamedPackagePath)
    return filename(place.folder).str();
  const bool endsInVersion = !session.workspace.goPath && packages::isMajorVersion(filename(place.path)) &&
                             has_parent_path(place.path);
  return filename(endsInVersion ? parent_path(place.path) : place.path).str();
}

std::string executableName(const Session &session, const packages::Package &command) {
  const std::vector<std::string> &inputs = session.request.inputs;
  if (command.path == packages::unnamedPackagePath && !inputs.empty() && inputs[0].ends_with(".go"))
    return llvm::sys::path::stem(command.files.front().source->name()).str();
  return nameOfPlace(session, command);
}

std::string testBinaryName(const Session &session, const packages::Target &target,
                           llvm::StringRef packageName) {
  packageName.consume_back("_test");
  return (target.files.empty() ? nameOfPlace(session, target) : packageName.str()) + ".test";
}

llvm::Expected<std::string> outputPath(const Request &request, llvm::StringRef name, bool isOneOfSeveral) {
  std::string path = request.output;
  if (path == discardedOutput)
    return path;
  if (path.empty() || path.ends_with('/') || fs::is_directory(path))
    path = packages::joinPath(path, name);
  else if (isOneOfSeveral)
    return llvm::createStringError("-o must name a folder when there are several executables");

  if (fs::is_directory(path))
    return llvm::createStringError("the output " + path + " is a folder; choose another name with -o");
  if (!isReplaceable(path, isExecutable))
    return llvm::createStringError("the output " + path +
                                   " exists and is not an executable; it was left as it is");
  if (std::error_code error = fs::create_directories(llvm::sys::path::parent_path(packages::absolute(path))))
    return llvm::createFileError(path, error);
  return path;
}

llvm::Error checkReportPath(const std::string &path, llvm::function_ref<bool(llvm::StringRef)> isReport) {
  const std::string folder = llvm::sys::path::parent_path(packages::absolute(path)).str();
  if (std::error_code error = fs::access(folder, fs::AccessMode::Write))
    return llvm::createFileError(path, error);
  if (isReplaceable(path, isReport))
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
