#include "driver/commands/Commands.h"

#include "driver/commands/Inspect.h"
#include "driver/commands/Installation.h"
#include "driver/commands/Run.h"
#include "driver/commands/Test.h"
#include "driver/pipeline/Link.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Path.h"

namespace lowgo::driver {
namespace {

namespace fs = llvm::sys::fs;

/// Frees nothing: that would be a good part of a small build's time.
[[noreturn]] void exitWith(llvm::Error error) {
  llvm::outs().flush();
  if (!error && llvm::outs().has_error())
    error = llvm::createFileError("standard output", llvm::outs().error());
  ExitStatus status = error ? ProgramFault : Success;
  if (status != Success)
    report(std::move(error));
  std::_Exit(status);
}

/// As with the go command: the first file's name, or the import path's last element but for a major version.
std::string executableName(const Request &request, const Package &package) {
  using namespace llvm::sys::path;
  if (package.path == packages::unnamedPackagePath)
    return (!request.inputs.empty() && request.inputs[0].ends_with(".go") ? stem(request.inputs[0])
                                                                          : filename(package.folder))
        .str();
  llvm::StringRef last = filename(package.path);
  return (packages::isMajorVersion(last) && has_parent_path(package.path)
              ? filename(parent_path(package.path))
              : last)
      .str();
}

llvm::Error buildPackages(Build &build, Roots roots) {
  const Request &request = build.session.request;
  auto commands =
      llvm::to_vector(llvm::make_filter_range(roots, [](const Package *root) { return root->isCommand(); }));
  // Several packages without -o are only compiled, as by the go command.
  bool links = !commands.empty() && (roots.size() == 1 || !request.output.empty());
  if (!links || roots.size() > 1)
    if (llvm::Error error = build.compile(roots))
      return error;
  if (!links && request.command == Command::Build && !request.output.empty() &&
      request.output != discardedOutput)
    return llvm::createStringError("-o needs a main package, and " + roots[0]->path + " is package " +
                                   roots[0]->name);
  if (!links)
    return llvm::Error::success();
  for (Package *command : commands) {
    auto output = outputPath(request, executableName(request, *command), commands.size() > 1);
    if (!output)
      return output.takeError();
    auto program = Program::compile(build, *command);
    if (llvm::Error error = program ? program->link(*output) : program.takeError())
      return error;
  }
  return llvm::Error::success();
}

llvm::Error checkPackages(Build &build, Roots roots) {
  if (llvm::Error error = build.check(roots))
    return error;
  for (const Package *root : roots)
    if (root->isCommand() && !root->isStandard && !build.typesOf(*root).lookup("main"))
      return llvm::createStringError(root->path + ": " + missingMain);
  return llvm::Error::success();
}

llvm::Error runOnInputs(Build &build) {
  const Request &request = build.session.request;
  auto roots = build.loader.load(request.inputs);
  if (!roots)
    return roots.takeError();
  switch (request.command) {
  case Command::Build:
  case Command::Install: return buildPackages(build, *roots);
  case Command::Run: return runProgram(build, *roots);
  case Command::Emit: return emitStage(build, *roots);
  case Command::Explain: return explainDecisions(build, *roots);
  case Command::Precompile: return precompile(build, *roots);
  default: return checkPackages(build, *roots);
  }
}

bool isReplaceable(const std::string &path) {
  std::uint64_t bytes = 0;
  llvm::file_magic kind;
  if (!fs::is_regular_file(path) || fs::file_size(path, bytes) || llvm::identify_magic(path, kind))
    return false;
  return bytes == 0 || kind == llvm::file_magic::elf_executable ||
         kind == llvm::file_magic::elf_shared_object;
}

llvm::Error cleanCache() {
  auto cache = packages::Cache::open(findHome());
  return cache ? cache->clear() : cache.takeError();
}

llvm::Error enterFolder(const std::string &folder) {
  std::string path = packages::absolute(folder);
  if (std::error_code error = fs::set_current_path(path))
    return llvm::createFileError(folder, error);
  setenv("PWD", path.c_str(), /*replace=*/1);
  return llvm::Error::success();
}

} // namespace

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
  if (fs::exists(path) && !isReplaceable(path))
    return llvm::createStringError("the output " + path +
                                   " exists and is not an executable; it was left as it is");
  if (std::error_code error = fs::create_directories(llvm::sys::path::parent_path(packages::absolute(path))))
    return llvm::createFileError(path, error);
  return path;
}

void execute(Request request) {
  if (!request.project.workingFolder.empty())
    if (llvm::Error error = enterFolder(request.project.workingFolder))
      exitWith(std::move(error));
  if (request.command == Command::Env)
    exitWith(printEnvironment(request));
  if (request.command == Command::Clean)
    exitWith(cleanCache());
  if (request.command == Command::Version)
    exitWith(printVersion());
  // The default processor is already at the second level.
  if (unsigned level = packages::architectureLevel(); level > 2 && request.cpu == Request().cpu)
    request.cpu = "x86-64-v" + std::to_string(level);
  if (request.command == Command::Install) {
    std::string folder = packages::installFolder();
    if (folder.empty())
      exitWith(llvm::createStringError("there is no home folder to install into; set GOBIN"));
    request.output = folder + "/";
  }
  auto session = Session::open(request);
  if (!session)
    exitWith(session.takeError());
  if (request.command == Command::Test)
    exitWith(testPackages(*session));
  Build build(*session);
  exitWith(runOnInputs(build));
}

} // namespace lowgo::driver
