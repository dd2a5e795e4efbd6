// The hooks of time and internal/synctest, over services/Timers.cpp and services/Bubbles.cpp.

package runtime

import "unsafe"

//go:linkname monotonicTime lowgo_monotonicTime
func monotonicTime() int64

//go:linkname wallTime lowgo_wallTime
func wallTime() (seconds, nanoseconds int64)

//go:linkname sleep lowgo_sleep
func sleep(nanoseconds int64)

//go:linkname nanotime
func nanotime() int64 { return monotonicTime() }

//go:linkname haveHighResSleep
var haveHighResSleep = true

//go:linkname time_now time.now
func time_now() (seconds int64, nanoseconds int32, monotonic int64) {
	seconds, fraction := wallTime()
	return seconds, int32(fraction), monotonicTime()
}

//go:linkname time_runtimeNow time.runtimeNow
func time_runtimeNow() (seconds int64, nanoseconds int32, monotonic int64) {
	if b := currentBubble(); b != nil {
		// Package time takes a zero here for none, and then goes by the first two results alone.
		return b.now / 1e9, int32(b.now % 1e9), 0
	}
	return time_now()
}

//go:linkname time_runtimeNano time.runtimeNano
func time_runtimeNano() int64 {
	if b := currentBubble(); b != nil {
		return b.now
	}
	return monotonicTime()
}

//go:linkname time_isBubbled time.runtimeIsBubbled
func time_isBubbled() bool { return currentBubble() != nil }

//go:linkname time_sleep time.Sleep
func time_sleep(nanoseconds int64) {
	if nanoseconds > 0 {
		sleep(nanoseconds)
	}
}

// A timer starts like a time.Timer. The rest is opaque here.
type timer struct{}

// setTimer stops the timer if when is 0. It reports whether the timer was pending.
//
//go:linkname setTimer lowgo_setTimer
func setTimer(t *timer, when, period int64) bool

//go:linkname time_stopTimer time.stopTimer
func time_stopTimer(t *timer) bool { return setTimer(t, 0, 0) }

//go:linkname time_resetTimer time.resetTimer
func time_resetTimer(t *timer, when, period int64) bool { return setTimer(t, when, period) }

// A bubble is a group of goroutines with a fake clock. The rest is opaque here.
type bubble struct{ now int64 }

//go:linkname currentBubble lowgo_currentBubble
func currentBubble() *bubble

// The values of services::BubbleOutcome.
const (
	bubbleFinished = iota
	bubbleDeadlocked
	bubbleLeaked
)

//go:linkname runBubble lowgo_runBubble
func runBubble(body func()) (outcome int)

// awaitBubble returns false if another goroutine of the bubble is already waiting.
//
//go:linkname awaitBubble lowgo_awaitBubble
func awaitBubble() bool

// holdBubble changes the number of reasons, other than its goroutines, for which a bubble is busy.
//
//go:linkname holdBubble lowgo_holdBubble
func holdBubble(b *bubble, change int)

//go:linkname enterBubble lowgo_enterBubble
func enterBubble(b *bubble)

// bubbleOfObject returns the bubble that owns a heap object. With claim, the current one takes it if none does.
//
//go:linkname bubbleOfObject lowgo_bubbleOfObject
func bubbleOfObject(object unsafe.Pointer, claim bool) *bubble

type synctestDeadlockError string

func (e synctestDeadlockError) Error() string { return string(e) }

//go:linkname synctest_run internal/synctest.Run
func synctest_run(body func()) {
	if settings.asyncTimerChannel {
		panic("synctest.Run not supported with asynctimerchan!=0")
	}
	if currentBubble() != nil {
		panic("synctest.Run called from within a synctest bubble")
	}
	switch runBubble(body) {
	case bubbleDeadlocked:
		panic(synctestDeadlockError("deadlock: all goroutines in bubble are blocked"))
	case bubbleLeaked:
		panic(synctestDeadlockError("deadlock: main bubble goroutine has exited but blocked goroutines remain"))
	}
}

//go:linkname synctest_wait internal/synctest.Wait
func synctest_wait() {
	if currentBubble() == nil {
		panic("goroutine is not in a bubble")
	}
	if !awaitBubble() {
		panic("wait already in progress")
	}
}

//go:linkname synctest_isInBubble internal/synctest.IsInBubble
func synctest_isInBubble() bool { return currentBubble() != nil }

//go:linkname synctest_acquire internal/synctest.acquire
func synctest_acquire() any {
	b := currentBubble()
	if b == nil {
		return nil
	}
	holdBubble(b, +1)
	return b
}

//go:linkname synctest_release internal/synctest.release
func synctest_release(b any) { holdBubble(b.(*bubble), -1) }

//go:linkname synctest_inBubble internal/synctest.inBubble
func synctest_inBubble(b any, body func()) {
	if currentBubble() != nil {
		panic("goroutine is already bubbled")
	}
	enterBubble(b.(*bubble))
	defer enterBubble(nil)
	body()
}

// synctest_associate returns a synctest.Association.
//
//go:linkname synctest_associate internal/synctest.associate
func synctest_associate(object unsafe.Pointer) int {
	const unbubbled, current, other = 0, 1, 2
	switch bubbleOfObject(object, true) {
	case nil:
		return unbubbled
	case currentBubble():
		return current
	}
	return other
}

//go:linkname synctest_disassociate internal/synctest.disassociate
func synctest_disassociate(object unsafe.Pointer) { detach(findAttachment(object, bubbleAttachment)) }

//go:linkname synctest_isAssociated internal/synctest.isAssociated
func synctest_isAssociated(object unsafe.Pointer) bool {
	return bubbleOfObject(object, false) == currentBubble()
}
