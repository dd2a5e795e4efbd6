// Mutex's uncontended paths. They need no locked instruction while only one worker is busy.
//
// The compiler does that for every atomic write (backend/SoloAtomics.h). But a Mutex must also count its
// traffic for the scheduler, and it skips the test of its address, which would make it a quarter slower.

package sync

import (
	"sync/atomic"
	_ "unsafe"
)

//go:linkname changeState lowgo_changeMutexState
//go:noescape
func changeState(state *int32, from, to int32) bool

func (m *Mutex) Lock() {
	if !changeState(&m.state, 0, mutexLocked) {
		m.lockSlow()
	}
}

func (m *Mutex) Unlock() {
	if !changeState(&m.state, mutexLocked, 0) {
		m.unlockWithWaiters()
	}
}

//go:noinline
func (m *Mutex) unlockWithWaiters() {
	if state := atomic.AddInt32(&m.state, -mutexLocked); state != 0 {
		m.unlockSlow(state)
	}
}
