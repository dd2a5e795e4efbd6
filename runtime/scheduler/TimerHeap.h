// Pending timers in a four-way heap. An entry holds its time, so that sifting compares without following
// pointers.
#pragma once

#include "platform/Memory.h"
#include "scheduler/Timer.h"

#include <span>

namespace lowgo::scheduler {

class TimerHeap {
public:
  struct Entry {
    platform::Nanoseconds when;
    Timer *timer;
  };

  platform::Nanoseconds earliest() const { return heap.empty() ? platform::never : heap[0].when; }
  Timer *first() const { return heap[0].timer; }
  std::span<const Entry> entries() const { return {heap.begin(), heap.end()}; }

  void insert(Timer *timer, platform::Nanoseconds when) {
    heap.push({});
    settle({when, timer}, heap.size() - 1);
  }

  void remove(Timer *timer) {
    Entry last = heap.pop();
    if (last.timer != timer)
      settle(last, timer->position);
  }

private:
  static constexpr Word arity = 4;

  /// Fills the hole at `position` with `entry`, moving the hole up or down to where the entry belongs.
  void settle(Entry entry, Word position) {
    while (position > 0 && entry.when < heap[(position - 1) / arity].when) {
      place(heap[(position - 1) / arity], position);
      position = (position - 1) / arity;
    }
    for (Word child = 0; (child = position * arity + 1) < heap.size();) {
      const Entry *least = std::min_element(&heap[child], heap.begin() + std::min(child + arity, heap.size()),
                                            [](const Entry &a, const Entry &b) { return a.when < b.when; });
      if (least->when >= entry.when)
        break;
      place(*least, position);
      position = least - heap.begin();
    }
    place(entry, position);
  }

  void place(Entry entry, Word position) {
    heap[position] = entry;
    entry.timer->position = position;
  }

  platform::MappedVector<Entry> heap;
};

} // namespace lowgo::scheduler
