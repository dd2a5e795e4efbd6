// The epoll instance that idle threads sleep in. Descriptors and their deadlines belong to services/.
#pragma once

#include "scheduler/Goroutine.h"

namespace lowgo::scheduler {

/// Told of each event, with the descriptor's token and epoll's event bits. It adds the goroutines to wake to
/// `woken` and does not ready them. It runs on a system stack, perhaps without a worker and during a
/// collection: so it must not allocate or touch the collected heap. An event can arrive after its descriptor
/// was removed.
using PollHandler = void (*)(Word token, std::uint32_t events, GoroutineList &woken);

/// Call it once, before the rest.
void startPoller(PollHandler handler);
/// Edge-triggered, for reading and writing. `token` is not zero. Both return zero or an error number.
int addToPoller(int descriptor, Word token);
int removeFromPoller(int descriptor);
bool isPollerDescriptor(int descriptor);

/// A goroutine adds one before it parks for an event, and subtracts it when it runs again.
extern std::atomic<Int> pollWaiters;

} // namespace lowgo::scheduler
