// The hooks of sync and its helpers, over services/Semaphores.cpp.

package runtime

import "unsafe"

// Why a goroutine waits on a semaphore, as services/Semaphores.cpp numbers the reasons.
const (
	waitSemaphore = iota
	waitMutex
	waitReadLock
	waitWriteLock
	waitGroup
	waitGroupInBubble
)

// semacquire takes one from a count, and waits while that is zero. A waiter that is first jumps the queue.
//
//go:linkname semacquire lowgo_semacquire
func semacquire(count *uint32, first bool, reason int)

// semrelease adds one to a count. With handoff, the goroutine that this wakes runs at once.
//
//go:linkname semrelease lowgo_semrelease
func semrelease(count *uint32, handoff bool)

//go:linkname sync_acquire sync.runtime_Semacquire
func sync_acquire(count *uint32) { semacquire(count, false, waitSemaphore) }

//go:linkname sync_acquireForGroup sync.runtime_SemacquireWaitGroup
func sync_acquireForGroup(count *uint32, inBubble bool) {
	reason := waitGroup
	if inBubble {
		reason = waitGroupInBubble
	}
	semacquire(count, false, reason)
}

//go:linkname sync_acquireForReader sync.runtime_SemacquireRWMutexR
func sync_acquireForReader(count *uint32, first bool, _ int) { semacquire(count, first, waitReadLock) }

//go:linkname sync_acquireForWriter sync.runtime_SemacquireRWMutex
func sync_acquireForWriter(count *uint32, first bool, _ int) { semacquire(count, first, waitWriteLock) }

//go:linkname sync_release sync.runtime_Semrelease
func sync_release(count *uint32, handoff bool, _ int) { semrelease(count, handoff) }

//go:linkname mutex_acquire internal/sync.runtime_SemacquireMutex
func mutex_acquire(count *uint32, first bool, _ int) { semacquire(count, first, waitMutex) }

//go:linkname mutex_release internal/sync.runtime_Semrelease
func mutex_release(count *uint32, handoff bool, _ int) { semrelease(count, handoff) }

//go:linkname poll_acquire internal/poll.runtime_Semacquire
func poll_acquire(count *uint32) { semacquire(count, false, waitSemaphore) }

//go:linkname poll_release internal/poll.runtime_Semrelease
func poll_release(count *uint32) { semrelease(count, false) }

// A Mutex never spins. Parking costs less than gc's spin does, and goroutines that fight over a lock then
// gather on one worker, where its cache line stays put.

//go:linkname mutex_canSpin internal/sync.runtime_canSpin
func mutex_canSpin(int) bool { return false }

//go:linkname mutex_spin internal/sync.runtime_doSpin
func mutex_spin() {}

//go:linkname mutex_nanotime internal/sync.runtime_nanotime
func mutex_nanotime() int64 { return nanotime() }

// A mutex is a lock for this package's own data.
type mutex struct{ available uint32 }

func (m *mutex) lock()   { semacquire(&m.available, false, waitSemaphore) }
func (m *mutex) unlock() { semrelease(&m.available, false) }

// sync.Cond hands out tickets, and wakes their holders in order.

//go:linkname takeTicket lowgo_takeTicket
func takeTicket(list unsafe.Pointer) uint32

//go:linkname awaitTicket lowgo_awaitTicket
func awaitTicket(list unsafe.Pointer, ticket uint32)

//go:linkname callTickets lowgo_callTickets
func callTickets(list unsafe.Pointer, all bool)

//go:linkname cond_add sync.runtime_notifyListAdd
func cond_add(list unsafe.Pointer) uint32 { return takeTicket(list) }

//go:linkname cond_wait sync.runtime_notifyListWait
func cond_wait(list unsafe.Pointer, ticket uint32) { awaitTicket(list, ticket) }

//go:linkname cond_signal sync.runtime_notifyListNotifyOne
func cond_signal(list unsafe.Pointer) { callTickets(list, false) }

//go:linkname cond_broadcast sync.runtime_notifyListNotifyAll
func cond_broadcast(list unsafe.Pointer) { callTickets(list, true) }

//go:linkname cond_checkSize sync.runtime_notifyListCheck
func cond_checkSize(size uintptr) {
	if size != 32 {
		fatal("sync.Cond has a layout that lowgo does not know")
	}
}

// pinWorker turns preemption off and returns the worker's index.
//
//go:linkname pinWorker lowgo_pinWorker
func pinWorker() int

//go:linkname unpinWorker lowgo_unpinWorker
func unpinWorker()

//go:linkname atomic_pin sync/atomic.runtime_procPin
func atomic_pin() int { return pinWorker() }

//go:linkname atomic_unpin sync/atomic.runtime_procUnpin
func atomic_unpin() { unpinWorker() }

// setPoolCleanup names a function for the collector to call first, with the world stopped.
//
//go:linkname setPoolCleanup lowgo_setPoolCleanup
func setPoolCleanup(cleanup func())

//go:linkname sync_registerPoolCleanup sync.runtime_registerPoolCleanup
func sync_registerPoolCleanup(cleanup func()) { setPoolCleanup(cleanup) }

//go:linkname sync_fatal sync.fatal
func sync_fatal(message string) { fatal(message) }

//go:linkname sync_throw sync.throw
func sync_throw(message string) { fatal(message) }

//go:linkname mutex_fatal internal/sync.fatal
func mutex_fatal(message string) { fatal(message) }

//go:linkname mutex_throw internal/sync.throw
func mutex_throw(message string) { fatal(message) }

//go:linkname maps_fatal internal/runtime/maps.fatal
func maps_fatal(message string) { fatal(message) }

//go:linkname maps_rand internal/runtime/maps.rand
func maps_rand() uint64 { return random() }
