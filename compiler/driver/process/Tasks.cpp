#include "driver/process/Tasks.h"

#include "driver/process/Threads.h"

namespace lowgo::driver {

Tasks::Task *Tasks::add(std::int64_t priority, const std::vector<Task *> &after, std::function<void()> work) {
  std::scoped_lock lock(mutex);
  Task &task = tasks.emplace_back(Task{std::move(work), priority});
  for (Task *earlier : after)
    if (earlier && !earlier->isDone) {
      earlier->waiters.push_back(&task);
      ++task.waitingFor;
    }
  if (task.waitingFor == 0)
    ready.push(&task);
  ++unfinished;
  changed.notify_one();
  return &task;
}

void Tasks::run(unsigned threads) {
  std::vector<llvm::thread> helpers;
  for (size_t count = std::min<size_t>({threads, unfinished, affordableThreads()});
       helpers.size() + 1 < count;)
    helpers.push_back(startThread([this] { work(); }));
  work();
  for (llvm::thread &helper : helpers)
    helper.join();
}

void Tasks::work() {
  std::unique_lock lock(mutex);
  while (true) {
    changed.wait(lock, [&] { return !ready.empty() || unfinished == 0; });
    if (ready.empty())
      return;
    Task *task = ready.top();
    ready.pop();
    lock.unlock();
    task->work();
    lock.lock();
    task->isDone = true;
    --unfinished;
    for (Task *waiter : task->waiters)
      if (--waiter->waitingFor == 0)
        ready.push(waiter);
    if (ready.size() > 1 || unfinished == 0)
      changed.notify_all();
  }
}

} // namespace lowgo::driver
