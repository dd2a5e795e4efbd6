#include "driver/Test.h"

#include "driver/Commands.h"
#include "driver/Link.h"
#include "driver/TestReport.h"
#include "packages/Paths.h"
#include "packages/TestMain.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowgo::driver {
namespace {

using packages::Target;

/// Package testing imports much of the library, and compiling it again for each such package would take
/// minutes. Test files only add to a package, so the ordinary objects of its importers serve. They are made
/// here, by a build that has never seen the tests, so that nothing of those can get into their entries in the
/// cache.
llvm::Error compileLibraryImporters(Session &session, Package &main) {
  Build ordinary(session);
  llvm::DenseSet<const Package *> reachTests;
  std::vector<Package *> importers;
  for (const Package *package : packages::withImports(&main)) {
    if (!package->isUnderTest &&
        llvm::none_of(package->imports, [&](Package *imported) { return reachTests.contains(imported); }))
      continue;
    reachTests.insert(package);
    if (package->isStandard && !package->isUnderTest)
      if (llvm::Error error = ordinary.loader.loadPath(package->path).moveInto(importers.emplace_back()))
        return error;
  }
  return ordinary.compile(importers);
}

/// Gives the path of the test binary, or an empty one if there are no test files.
llvm::Expected<std::string> buildTests(Build &build, const Target &target,
                                       const packages::TestedPackage &tested, bool isOneOfSeveral) {
  if (!tested.hasTestFiles()) {
    if (llvm::Error error = build.check(tested.parts()))
      return error;
    return "";
  }
  auto main = packages::loadTestMain(build.loader, target, tested);
  if (!main)
    return main.takeError();
  if (llvm::Error error = compileLibraryImporters(build.session, **main))
    return error;
  auto program = Program::compile(build, **main);
  if (!program)
    return program.takeError();
  const Request &request = build.session.request;
  if (request.output == discardedOutput || (!request.compileOnly && request.output.empty()))
    return program->linkInCache();
  auto output = outputPath(request, llvm::sys::path::filename(target.path).str() + ".test", isOneOfSeveral);
  if (llvm::Error error = output ? program->link(*output) : output.takeError())
    return error;
  return packages::absolute(*output);
}

/// Ours, with what the go command sets for tests.
std::vector<std::string> environmentFor(const Session &session, const std::string &folder) {
  const std::string &root = session.workspace.distribution.root;
  std::vector<std::string> variables = {"PWD=" + folder};
  for (char **entry = environ; *entry; ++entry)
    if (llvm::StringRef variable = *entry; variable.consume_front("PATH="))
      variables.push_back("PATH=" + root + "/bin:" + variable.str());
    else if (!variable.starts_with("PWD="))
      variables.push_back(variable.str());
  return variables;
}

/// Starts the binary in `folder`, with both its outputs going to `output`.
llvm::Expected<pid_t> start(const std::string &binary, const Session &session, const std::string &folder,
                            int output) {
  const Request &request = session.request;
  std::vector<std::string> words = {binary, "-test.paniconexit0", "-test.timeout=10m0s"};
  if (request.json || request.verbose)
    words.emplace_back(request.json ? "-test.v=test2json" : "-test.v=true");
  llvm::append_range(words, request.arguments);
  std::vector<std::string> variables = environmentFor(session, folder);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  int failure = posix_spawn(&child, binary.c_str(), &actions, nullptr, asArgumentList(words).data(),
                            asArgumentList(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure)
    return llvm::createFileError(binary, std::error_code(failure, std::generic_category()));
  return child;
}

/// Passes on output until the child has ended. A process that it left behind may keep the pipe open for ever.
int relayOutput(pid_t child, int input, TestReport &report) {
  constexpr int patienceMilliseconds = 100;
  std::array<char, 1 << 16> buffer;
  int status = 0;
  for (pollfd readable{input, POLLIN, 0};;) {
    if (poll(&readable, 1, patienceMilliseconds) <= 0) {
      if (waitpid(child, &status, WNOHANG) == child)
        return status;
    } else if (ssize_t count = read(input, buffer.data(), buffer.size()); count > 0) {
      report.addOutput({buffer.data(), static_cast<size_t>(count)});
    } else {
      llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
      return status;
    }
  }
}

llvm::Expected<bool> runTests(const std::string &binary, const Session &session, const Target &target,
                              TestReport &report) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  llvm::scope_exit closeInput([&] { close(ends[0]); });
  report.begin();
  auto child = start(binary, session, target.folder, ends[1]);
  close(ends[1]);
  if (!child)
    return child.takeError();
  int status = relayOutput(*child, ends[0], report);
  if (status == 0)
    report.pass();
  else
    report.fail(WIFEXITED(status) ? "exit status " + std::to_string(WEXITSTATUS(status))
                                  : "signal: " + llvm::StringRef(sigdescr_np(WTERMSIG(status))).lower());
  return status == 0;
}

/// Returns whether the tests passed.
llvm::Expected<bool> testPackage(Session &session, const Target &target, bool isOneOfSeveral) {
  Build build(session);
  auto tested = packages::TestedPackage::load(build.loader, target);
  if (tested && tested->parts().empty())
    return true;
  TestReport outcome(session.request, target.path);
  auto binary = tested ? buildTests(build, target, *tested, isOneOfSeveral) : tested.takeError();
  if (!binary) {
    report(binary.takeError());
    outcome.failToBuild();
    return false;
  }
  if (binary->empty())
    outcome.skip();
  if (binary->empty() || session.request.compileOnly)
    return true;
  return runTests(*binary, session, target, outcome);
}

} // namespace

llvm::Error testPackages(Session &session) {
  const Request &request = session.request;
  auto targets = session.workspace.expand(request.inputs);
  if (!targets)
    return targets.takeError();
  if (targets->empty())
    return llvm::createStringError("no packages match " + request.inputs.front());
  bool allPassed = true;
  for (const Target &target : *targets) {
    auto passed = testPackage(session, target, targets->size() > 1);
    if (!passed)
      return passed.takeError();
    allPassed &= *passed;
  }
  if (allPassed)
    return llvm::Error::success();
  if (!request.json && !request.compileOnly && !request.inputs.empty())
    llvm::outs() << "FAIL\n";
  return alreadyReported();
}

} // namespace lowgo::driver
