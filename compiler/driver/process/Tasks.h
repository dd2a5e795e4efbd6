// Runs tasks on several threads, each once those that it waits for are done.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <queue>
#include <vector>

namespace lowgo::driver {

class Tasks {
public:
  struct Task {
    std::function<void()> work;
    std::int64_t priority;
    size_t waitingFor = 0;
    std::vector<Task *> waiters;
    bool isDone = false;
  };

  /// Of the tasks that are ready, the one with the highest priority runs first. A task may add others.
  Task *add(std::int64_t priority, const std::vector<Task *> &after, std::function<void()> work);
  /// Returns when all are done. The calling thread is one of the `threads`.
  void run(unsigned threads);

private:
  struct ByPriority {
    bool operator()(const Task *left, const Task *right) const { return left->priority < right->priority; }
  };

  void work();

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Task> tasks;
  std::priority_queue<Task *, std::vector<Task *>, ByPriority> ready;
  size_t unfinished = 0;
};

} // namespace lowgo::driver
