#include "driver/process/Processes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <deque>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lowgo::driver {
namespace {

/// One of a child's outputs.
struct Stream {
  int number;     ///< STDOUT_FILENO or STDERR_FILENO.
  int input = -1; ///< Our end of the pipe, until the child closes its own.
  std::string held;

  void read() {
    std::array<char, 1 << 16> buffer;
    if (ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, input, buffer.data(), buffer.size());
        count > 0)
      held.append(buffer.data(), count);
    else
      close(std::exchange(input, -1));
  }

  void print() {
    llvm::raw_ostream &out = number == STDOUT_FILENO ? llvm::outs() : llvm::errs();
    out << std::exchange(held, "");
    out.flush();
  }
};

struct Child {
  pid_t id = 0; ///< Zero once it has ended.
  /// Compile errors come before the line that sums them up.
  std::array<Stream, 2> streams{{{STDERR_FILENO}, {STDOUT_FILENO}}};
};

class Runner {
public:
  Runner(const Batch &batch, llvm::function_ref<bool(size_t)> job) : batch(batch), job(job) {}

  llvm::Expected<bool> run() {
    while (mayStart() || !unprinted.empty()) {
      while (mayStart())
        if (llvm::Error error = start())
          return error;
      readOutput();
      reap();
      printInOrder();
    }
    return allSucceeded;
  }

private:
  bool mayStart() const {
    return started < batch.jobs && running < batch.atOnce && (allSucceeded || !batch.stopsAtFailure);
  }

  llvm::Error start() {
    Child child;
    std::array<int, 2> outputs{};
    for (auto [stream, output] : llvm::zip_equal(child.streams, outputs)) {
      std::array<int, 2> ends{};
      if (pipe2(ends.data(), O_CLOEXEC) != 0)
        return llvm::errorCodeToError(llvm::errnoAsErrorCode());
      stream.input = ends[0];
      output = ends[1];
    }
    child.id = fork();
    if (child.id < 0)
      return llvm::createStringError("cannot start a process: " + llvm::errnoAsErrorCode().message());
    if (child.id == 0)
      becomeJob(child, outputs);
    std::ranges::for_each(outputs, close);
    unprinted.push_back(child);
    ++started;
    ++running;
    return llvm::Error::success();
  }

  [[noreturn]] void becomeJob(const Child &child, const std::array<int, 2> &outputs) const {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (auto [stream, output] : llvm::zip_equal(child.streams, outputs))
      dup2(output, stream.number);
    bool succeeded = job(started);
    llvm::outs().flush();
    std::_Exit(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
  }

  void readOutput() {
    std::vector<Stream *> open;
    std::vector<pollfd> waits;
    for (Child &child : unprinted)
      for (Stream &stream : child.streams)
        if (stream.input >= 0) {
          open.push_back(&stream);
          waits.push_back({stream.input, POLLIN, 0});
        }
    llvm::sys::RetryAfterSignal(-1, poll, waits.data(), waits.size(), -1);
    for (auto [stream, wait] : llvm::zip_equal(open, waits))
      if (wait.revents != 0)
        stream->read();
  }

  void reap() {
    for (Child &child : unprinted) {
      if (child.id == 0 ||
          llvm::any_of(child.streams, [](const Stream &stream) { return stream.input >= 0; }))
        continue;
      int status = 0;
      llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(child.id, 0), &status, 0);
      if (WIFSIGNALED(status))
        child.streams[0].held +=
            std::string("lowgo: a build was ended by a signal: ") + sigdescr_np(WTERMSIG(status)) + "\n";
      allSucceeded &= status == 0;
      --running;
    }
  }

  void printInOrder() {
    for (; !unprinted.empty(); unprinted.pop_front()) {
      std::ranges::for_each(unprinted.front().streams, &Stream::print);
      if (unprinted.front().id != 0)
        return;
    }
  }

  const Batch &batch;
  llvm::function_ref<bool(size_t)> job;
  std::deque<Child> unprinted;
  size_t started = 0;
  unsigned running = 0;
  bool allSucceeded = true;
};

} // namespace

llvm::Expected<bool> runInProcesses(const Batch &batch, llvm::function_ref<bool(size_t)> job) {
  llvm::outs().flush();
  return Runner(batch, job).run();
}

} // namespace lowgo::driver
