// Pool's hooks. They are bound here, not in package runtime, so that they are inlined.

package sync

import (
	"sync/atomic"
	_ "unsafe"
)

//go:linkname pinWorker lowgo_pinWorker
func pinWorker() int

//go:linkname unpinWorker lowgo_unpinWorker
func unpinWorker()

func runtime_procPin() int { return pinWorker() }
func runtime_procUnpin()   { unpinWorker() }

func runtime_LoadAcquintptr(ptr *uintptr) uintptr       { return atomic.LoadUintptr(ptr) }
func runtime_StoreReluintptr(ptr *uintptr, val uintptr) { atomic.StoreUintptr(ptr, val) }
