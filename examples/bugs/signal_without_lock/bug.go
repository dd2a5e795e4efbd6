// Deadlock: without the lock, Signal can come between the waiter's check and its Wait.
package main

import (
	"sync"
	"sync/atomic"
)

func main() {
	var isReady atomic.Bool
	changed := sync.NewCond(new(sync.Mutex))
	go func() {
		isReady.Store(true)
		changed.Signal()
	}()
	changed.L.Lock()
	for !isReady.Load() {
		changed.Wait()
	}
	changed.L.Unlock()
}
