// Entering and leaving solo mode.
#include "scheduler/Solo.h"

#include "scheduler/Worker.h"

namespace lowgo::scheduler {
namespace {

/// The worker that was running solo, and may still be in the middle of an unlocked operation.
std::atomic<Worker *> unsettled;

bool isSettled() {
  Worker *worker = unsettled;
  if (!worker)
    return true;
  Thread *thread = worker->thread;
  if (worker == currentWorker() || worker->status != Worker::Running ||
      (thread && thread->block.isAway && thread->block.worker == worker))
    return unsettled.compare_exchange_strong(worker, nullptr);
  if (thread)
    requestYield(thread);
  return false;
}

} // namespace

SoloFlag solo;

void updateSoloLocked(const Worker *newcomer) {
  if (shared.busyWorkers <= 1) {
    unsettled = nullptr;
    solo.isOn = true;
  } else if (solo.isOn.exchange(false)) {
    unsettled = *std::ranges::find_if(allWorkers(), [&](const Worker *worker) {
      return worker != newcomer && worker->status != Worker::Idle;
    });
  }
}

void awaitEndOfSolo() {
  if (unsettled.load(acquire)) [[unlikely]]
    platform::waitUntil(isSettled);
}

} // namespace lowgo::scheduler
