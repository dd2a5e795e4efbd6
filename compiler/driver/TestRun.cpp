#include "driver/TestRun.h"

#include "driver/Run.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowgo::driver {
namespace {

/// Ours, with what the go command sets for tests.
std::vector<std::string> environmentFor(const Session &session, const std::string &folder) {
  std::vector<std::string> settings = session.request.environment;
  settings.push_back("PWD=" + folder);
  if (const char *path = std::getenv("PATH"))
    settings.push_back("PATH=" + session.workspace.distribution.root + "/bin:" + path);
  return environmentWith(std::move(settings));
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

} // namespace

llvm::Expected<bool> runTests(const std::string &binary, const Session &session,
                              const packages::Target &target, TestReport &report) {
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

} // namespace lowgo::driver
