#include "driver/process/Batch.h"

#include "driver/process/Child.h"

#include "llvm/Support/raw_ostream.h"

#include <deque>
#include <sys/wait.h>

namespace lowgo::driver {
namespace {

class Runner {
public:
  Runner(const Batch &batch, llvm::function_ref<bool(size_t)> job) : batch(batch), job(job) {}

  llvm::Expected<bool> run() {
    while (mayStart() || !running.empty()) {
      while (mayStart())
        if (llvm::Error error = start())
          return error;
      Child::awaitAny(running);
      noteEndings();
      printInOrder();
    }
    return allSucceeded;
  }

private:
  bool mayStart() const {
    return started < batch.jobs && running.size() < batch.atOnce && (allSucceeded || !batch.stopsAtFailure);
  }

  llvm::Error start() {
    const size_t index = started++;
    running.push_back(&unprinted.emplace_back());
    return running.back()->fork(Outputs::Apart, [&] { return job(index) ? EXIT_SUCCESS : EXIT_FAILURE; });
  }

  void noteEndings() {
    for (const Child *child : running)
      if (child->ending && !child->ending->isSuccess())
        allSucceeded = false;
    std::erase_if(running, [](const Child *child) { return child->ending.has_value(); });
  }

  void printInOrder() {
    for (; !unprinted.empty(); unprinted.pop_front()) {
      Child &child = unprinted.front();
      // Compile errors come before the line that sums them up.
      llvm::errs() << child.errors.take();
      (llvm::outs() << child.output.take()).flush();
      if (!child.ending)
        return;
      if (WIFSIGNALED(child.ending->status))
        llvm::errs() << "lowgo: a build was ended by a " << child.ending->describe() << "\n";
    }
  }

  const Batch &batch;
  llvm::function_ref<bool(size_t)> job;
  std::deque<Child> unprinted;
  std::vector<Child *> running;
  size_t started = 0;
  bool allSucceeded = true;
};

} // namespace

llvm::Expected<bool> runInProcesses(const Batch &batch, llvm::function_ref<bool(size_t)> job) {
  return Runner(batch, job).run();
}

} // namespace lowgo::driver
