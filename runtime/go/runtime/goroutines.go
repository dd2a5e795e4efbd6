// The API for goroutines and threads.

package runtime

import "unsafe"

// Gosched lets other goroutines run.
func Gosched() { gosched() }

// Goexit runs the goroutine's deferred calls and ends it.
func Goexit() { goexit() }

// NumGoroutine returns how many goroutines exist.
func NumGoroutine() int { return goroutineCount() }

// NumCPU returns how many processors the program could use when it started.
func NumCPU() int { return processorCount() }

// NumCgoCall returns 0: there is no cgo.
func NumCgoCall() int64 { return 0 }

// GOMAXPROCS sets how many goroutines may run at once, unless n < 1, and returns the previous number.
func GOMAXPROCS(n int) int { return setWorkerCount(n) }

// SetDefaultGOMAXPROCS goes back to the number that CPU affinity and the cgroup's limit allow.
func SetDefaultGOMAXPROCS() { setWorkerCount(defaultWorkerCount()) }

// LockOSThread gives the goroutine its current thread for itself, until as many calls of UnlockOSThread.
// The thread ends if the goroutine does first.
func LockOSThread() {
	prepareForThreadChanges()
	lockThread()
}

// UnlockOSThread undoes one call of LockOSThread, if there was one.
func UnlockOSThread() { unlockThread() }

// Breakpoint raises SIGTRAP.
func Breakpoint() { breakpoint() }

//go:linkname gosched lowgo_gosched
func gosched()

//go:linkname goexit lowgo_Goexit
func goexit()

//go:linkname goroutineCount lowgo_goroutineCount
func goroutineCount() int

//go:linkname processorCount lowgo_processorCount
func processorCount() int

//go:linkname setWorkerCount lowgo_setWorkerCount
func setWorkerCount(count int) int

//go:linkname defaultWorkerCount lowgo_defaultWorkerCount
func defaultWorkerCount() int

//go:linkname prepareForThreadChanges lowgo_prepareForThreadChanges
func prepareForThreadChanges()

//go:linkname lockThread lowgo_lockThread
func lockThread()

//go:linkname unlockThread lowgo_unlockThread
func unlockThread()

//go:linkname breakpoint lowgo_breakpoint
func breakpoint()

// goroutineLocals is what the library keeps for each goroutine. A new one inherits the labels.
type goroutineLocals struct {
	profileLabels unsafe.Pointer
	fipsIndicator uint8
	fipsBypass    bool
	panicsOnFault bool
}

//go:linkname locals lowgo_goroutineLocals
func locals() *goroutineLocals

// A coro is the meeting point of two goroutines, of which one runs while the other waits here.
type coro struct{ waiting unsafe.Pointer }

//go:linkname startCoroutine lowgo_startCoroutine
func startCoroutine(c *coro, body func())

//go:linkname switchCoroutine lowgo_switchCoroutine
func switchCoroutine(c *coro)

// endCoroutine names the goroutine that waits at c as the one to run when this one has ended.
//
//go:linkname endCoroutine lowgo_endCoroutine
func endCoroutine(c *coro)

//go:linkname newcoro
func newcoro(body func(*coro)) *coro {
	c := new(coro)
	startCoroutine(c, func() {
		defer endCoroutine(c)
		body(c)
	})
	return c
}

//go:linkname coroswitch
func coroswitch(c *coro) { switchCoroutine(c) }

// random is ChaCha8: no results tell anything of the others, such as the seeds of maps and of hash/maphash.
//
//go:linkname random lowgo_random
func random() uint64

// cheapRandom is the scheduler's own generator, which can be predicted.
//
//go:linkname cheapRandom lowgo_cheapRandom
func cheapRandom() uint64

//go:linkname rand
func rand() uint64 { return random() }

//go:linkname randn
func randn(n uint32) uint32 { return uint32(random() >> 32 * uint64(n) >> 32) }
