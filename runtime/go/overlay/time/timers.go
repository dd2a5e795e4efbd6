// Timers fire inside the scheduler, where no Go code can run. So services/Timers.cpp does the work of
// sendTime and goFunc itself, and newTimer tells from their argument which of them is meant.

package time

import "unsafe"

type timerContext struct {
	creator        func(any, uintptr, int64)
	monotonicStart int64
	localZone      **Location
}

//go:linkname initializeTimers lowgo_initializeTimers
//go:noescape
func initializeTimers(context *timerContext)

//go:linkname newStoppedTimer lowgo_newTimer
func newStoppedTimer(c chan Time, isSynchronous bool, function func()) *Timer

func init() { initializeTimers(&timerContext{goFunc, startNano, &Local}) }

func newTimer(when, period int64, _ func(any, uintptr, int64), arg any, cp unsafe.Pointer) *Timer {
	c, _ := arg.(chan Time)
	function, _ := arg.(func())
	t := newStoppedTimer(c, cp != nil && asynctimerchan.Value() != "2", function)
	resetTimer(t, when, period)
	return t
}
