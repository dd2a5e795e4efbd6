#include "driver/commands/Run.h"

#include "driver/commands/Explore.h"
#include "driver/commands/Outputs.h"
#include "driver/pipeline/Link.h"
#include "driver/process/Failure.h"

#include "llvm/Support/Process.h"

namespace lowgo::driver {
namespace {

llvm::Error exploreProgram(const Request &request, Launch launch) {
  // Only a file can be read afresh by every run.
  std::string input = "/proc/" + std::to_string(llvm::sys::Process::getProcessId()) + "/fd/0";
  if (llvm::sys::fs::is_regular_file(input))
    launch.input = input;
  auto run = explore(request, launch);
  if (!run)
    return run.takeError();
  bool hasPassed = run->ending.isSuccess();
  llvm::errs() << (hasPassed ? "" : run->output) << summarize(request, *run);
  return hasPassed ? llvm::Error::success() : alreadyReported();
}

} // namespace

llvm::Error runProgram(Build &build, Roots roots) {
  const Request &request = build.session.request;
  if (roots.size() > 1)
    return llvm::createStringError(request.inputs[0] + " matches more than one package");
  if (!roots[0]->isCommand()) {
    if (llvm::Error error = build.check(roots))
      return error;
    return llvm::createStringError("cannot run package " + roots[0]->name + ": it is not package main");
  }
  auto program = Program::compile(build, *roots[0]);
  auto path = program ? program->linkInCache() : program.takeError();
  if (path)
    path = build.session.cache->nameExecutable(*path, executableName(build.session, *roots[0]));
  if (!path)
    return path.takeError();
  Launch launch{{*path}};
  llvm::append_range(launch.words, request.arguments);

  return request.checks.seedsToExplore > 0 ? exploreProgram(request, launch) : becomeChild(launch);
}

} // namespace lowgo::driver
