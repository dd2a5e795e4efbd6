#include "driver/process/Child.h"

#include "abi/Checks.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowgo::driver {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A process that a child left behind may keep its pipes open for ever, so they do not always tell of its
/// end.
constexpr std::chrono::microseconds longestWait = 100ms;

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

llvm::Error cannotStart() {
  return llvm::createStringError("cannot start a process: " + llvm::errnoAsErrorCode().message());
}

void closeOnce(int &descriptor) {
  if (descriptor >= 0)
    close(std::exchange(descriptor, -1));
}

/// Returns only if that fails. It runs in memory that is shared with the parent, so it allocates nothing.
void execute(const Launch &launch, const WordList &words, const WordList &environment) {
  const int input = open(launch.input.c_str(), O_RDONLY);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0 || chdir(launch.folder.c_str()) != 0)
    return;
  if (input != STDIN_FILENO)
    close(input);
  execve(launch.words[0].c_str(), words.get(), environment.get());
}

/// Passes on output until the child has ended or the deadline has come.
void relayOutput(Child &child, Clock::time_point deadline, Output take) {
  while (!child.ending && Clock::now() < deadline) {
    Child::awaitAny(&child);
    if (const std::string text = child.output.take(); !text.empty())
      take(text);
  }
}

} // namespace

std::string Ending::describe() const {
  if (isOverdue)
    return "it did not end within --explore-timeout";
  return WIFEXITED(status) ? "exit status " + std::to_string(WEXITSTATUS(status))
                           : "signal: " + llvm::StringRef(sigdescr_np(WTERMSIG(status))).lower();
}

Stream::~Stream() {
  closeOnce(ourEnd);
  closeOnce(childsEnd);
}

llvm::Error Stream::open() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return cannotStart();
  ourEnd = ends[0];
  childsEnd = ends[1];
  fcntl(ourEnd, F_SETFL, O_NONBLOCK);
  return llvm::Error::success();
}

bool Stream::read() {
  if (ourEnd < 0)
    return false;
  std::array<char, 1 << 16> buffer;
  const ssize_t count = ::read(ourEnd, buffer.data(), buffer.size());
  if (count > 0)
    text.append(buffer.data(), count);
  else if (count == 0)
    closeOnce(ourEnd);
  return count > 0;
}

llvm::Error Child::prepare(Outputs outputs) {
  signal(SIGCHLD, SIG_DFL); // If our own parent left it ignored, the kernel would drop the child's status.
  parent = getpid();
  if (outputs == Outputs::Inherited)
    return llvm::Error::success();
  if (llvm::Error error = output.open())
    return error;
  return outputs == Outputs::Apart ? errors.open() : llvm::Error::success();
}

/// The first thing that the new process does.
void Child::attachToParent() const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  if (output.childsEnd < 0)
    return;
  dup2(output.childsEnd, STDOUT_FILENO);
  dup2(errors.childsEnd >= 0 ? errors.childsEnd : output.childsEnd, STDERR_FILENO);
}

llvm::Error Child::noteStart(pid_t started) {
  if (started < 0)
    return cannotStart();
  id = started;
  closeOnce(output.childsEnd);
  closeOnce(errors.childsEnd);
  return llvm::Error::success();
}

// posix_spawn cannot tie a child's life to ours, and after a build fork would copy many page tables.
llvm::Error Child::launch(const Launch &launch, Outputs outputs) {
  if (llvm::Error error = prepare(outputs))
    return error;
  const WordList words(launch.words);
  const WordList environment = environmentWith(launch.settings);
  volatile int failure = 0;
  const pid_t started = vfork();
  if (started == 0) {
    attachToParent();
    execute(launch, words, environment);
    failure = errno;
    _exit(EXIT_FAILURE);
  }
  if (failure != 0)
    return llvm::createFileError(launch.words[0], std::error_code(failure, std::generic_category()));
  return noteStart(started);
}

llvm::Error Child::fork(Outputs outputs, llvm::function_ref<int()> job) {
  if (llvm::Error error = prepare(outputs))
    return error;
  llvm::outs().flush();
  const pid_t started = ::fork();
  if (started != 0)
    return noteStart(started);
  attachToParent();
  const int status = job();
  llvm::outs().flush();
  _exit(status);
}

void Child::send(int signal) const {
  if (!ending)
    kill(id, signal);
}

void Child::update() {
  if (int status = 0; !ending && waitpid(id, &status, WNOHANG) == id)
    ending = Ending{status};
  // In this order, errors that were printed before some output are never seen after it.
  for (Stream *stream : {&output, &errors})
    while (stream->read() && ending)
      continue;
}

void Child::awaitAny(llvm::ArrayRef<Child *> children) {
  llvm::SmallVector<pollfd> pipes;
  std::chrono::microseconds wait = longestWait;
  for (Child *child : children) {
    pipes.push_back({child->output.ourEnd, POLLIN, 0});
    pipes.push_back({child->errors.ourEnd, POLLIN, 0});
    if (child->output.ourEnd < 0 && child->errors.ourEnd < 0) {
      wait = std::min(wait, child->patience);
      child->patience = std::min(child->patience * 5 / 4, longestWait);
    }
  }
  const timespec timeout{0, std::chrono::nanoseconds(wait).count()};
  ppoll(pipes.data(), pipes.size(), &timeout, nullptr);
  for (Child *child : children)
    child->update();
}

llvm::Expected<Ending> runChild(const Launch &launch, Output take,
                                std::optional<std::chrono::seconds> limit) {
  Child child;
  if (llvm::Error error = child.launch(launch, Outputs::Merged))
    return error;
  relayOutput(child, limit ? Clock::now() + *limit : Clock::time_point::max(), take);
  if (child.ending)
    return *child.ending;
  // It is first asked for its goroutines.
  for (const int signal : {SIGQUIT, SIGKILL}) {
    child.send(signal);
    relayOutput(child, Clock::now() + 2s, take);
  }
  return Ending{.isOverdue = true};
}

llvm::Error becomeChild(const Launch &launch) {
  execve(launch.words[0].c_str(), WordList(launch.words).get(), environmentWith(launch.settings).get());
  return llvm::createFileError(launch.words[0], llvm::errnoAsErrorCode());
}

} // namespace lowgo::driver
