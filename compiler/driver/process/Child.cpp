#include "driver/process/Child.h"

#include "abi/Checks.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowgo::driver {
namespace {

using Clock = std::chrono::steady_clock;

/// The form that exec takes.
class WordList {
public:
  explicit WordList(std::vector<std::string> given) : words(std::move(given)), pointers(words.size() + 1) {
    std::ranges::transform(words, pointers.begin(), [](std::string &word) { return word.data(); });
  }
  char *const *get() const { return pointers.data(); }

private:
  std::vector<std::string> words;
  std::vector<char *> pointers;
};

/// A seed in our own environment is dropped, since it would override the one on the command line.
WordList environmentWith(std::vector<std::string> settings) {
  llvm::StringSet<> taken{abi::seedVariable};
  for (llvm::StringRef setting : settings)
    taken.insert(setting.split('=').first);
  for (char **entry = environ; *entry; ++entry)
    if (!taken.contains(llvm::StringRef(*entry).split('=').first))
      settings.emplace_back(*entry);
  return WordList(std::move(settings));
}

llvm::Expected<pid_t> start(const Launch &launch, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, launch.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  int failure = posix_spawn(&child, launch.words[0].c_str(), &actions, nullptr, WordList(launch.words).get(),
                            environmentWith(launch.settings).get());
  posix_spawn_file_actions_destroy(&actions);
  if (failure)
    return llvm::createFileError(launch.words[0], std::error_code(failure, std::generic_category()));
  if (launch.limit) {
    // In case lowgo is killed and cannot end it.
    const auto seconds = static_cast<rlim_t>(2 * launch.limit->count() + 10);
    const rlimit processorTime{seconds, seconds};
    prlimit(child, RLIMIT_CPU, &processorTime, nullptr);
  }
  return child;
}

/// Passes on output until the child has ended, and gives its status, unless the deadline comes first.
/// A process that it left behind may keep the pipe open for ever.
std::optional<int> relayOutput(pid_t child, int input, Clock::time_point deadline, Output take) {
  std::array<char, 1 << 16> buffer;
  pollfd readable{input, POLLIN, 0};
  timespec patience{0, 100'000'000};
  for (int status = 0; Clock::now() < deadline;) {
    if (ppoll(&readable, 1, &patience, nullptr) <= 0) {
      if (waitpid(child, &status, WNOHANG) == child)
        return status;
    } else if (ssize_t count = read(input, buffer.data(), buffer.size()); count > 0) {
      take({buffer.data(), static_cast<size_t>(count)});
    } else {
      // It has closed its outputs, and is most likely about to end.
      readable.fd = -1;
      patience = {0, 50'000};
    }
  }
  return std::nullopt;
}

/// A child that is overdue is first asked for its goroutines.
Ending awaitEnding(pid_t child, int input, Clock::time_point deadline, Output take) {
  if (std::optional status = relayOutput(child, input, deadline, take))
    return {*status};
  for (int signal : {SIGQUIT, SIGKILL}) {
    kill(child, signal);
    if (relayOutput(child, input, Clock::now() + std::chrono::seconds(2), take))
      break;
  }
  return {.isOverdue = true};
}

} // namespace

std::string Ending::describe() const {
  if (isOverdue)
    return "it did not end within --explore-timeout";
  return WIFEXITED(status) ? "exit status " + std::to_string(WEXITSTATUS(status))
                           : "signal: " + llvm::StringRef(sigdescr_np(WTERMSIG(status))).lower();
}

llvm::Expected<Ending> runChild(const Launch &launch, Output take) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  llvm::scope_exit closeInput([&] { close(ends[0]); });
  auto child = start(launch, ends[1]);
  close(ends[1]);
  if (!child)
    return child.takeError();
  return awaitEnding(*child, ends[0], launch.limit ? Clock::now() + *launch.limit : Clock::time_point::max(),
                     take);
}

llvm::Error becomeChild(const Launch &launch) {
  execve(launch.words[0].c_str(), WordList(launch.words).get(), environmentWith(launch.settings).get());
  return llvm::createFileError(launch.words[0], llvm::errnoAsErrorCode());
}

} // namespace lowgo::driver
