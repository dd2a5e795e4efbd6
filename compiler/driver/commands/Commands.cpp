#include "driver/commands/Commands.h"

#include "driver/commands/Compile.h"
#include "driver/commands/Inspect.h"
#include "driver/commands/Installation.h"
#include "driver/commands/Run.h"
#include "driver/commands/Test.h"
#include "driver/process/Failure.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

namespace lowgo::driver {
namespace {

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

llvm::Error enterFolder(const std::string &folder) {
  std::string path = packages::absolute(folder);
  if (std::error_code error = llvm::sys::fs::set_current_path(path))
    return llvm::createFileError(folder, error);
  setenv("PWD", path.c_str(), /*replace=*/1);
  return llvm::Error::success();
}

llvm::Error applyGoSettings(Request &request) {
  // The default processor is already at the second level.
  if (const unsigned level = packages::architectureLevel(); level > 2 && request.cpu == Request().cpu)
    request.cpu = "x86-64-v" + std::to_string(level);
  if (request.command != Command::Install)
    return llvm::Error::success();
  const std::string folder = packages::installFolder();
  if (folder.empty())
    return llvm::createStringError("there is no home folder to install into; set GOBIN");
  request.output = folder + "/";
  return llvm::Error::success();
}

} // namespace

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
  if (llvm::Error error = applyGoSettings(request))
    exitWith(std::move(error));

  auto session = Session::open(request);
  if (!session)
    exitWith(session.takeError());
  if (request.command == Command::Test)
    exitWith(testPackages(*session));
  Build build(*session);
  exitWith(runOnInputs(build));
}

} // namespace lowgo::driver
