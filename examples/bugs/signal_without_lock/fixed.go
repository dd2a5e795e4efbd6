// The condition changes under the lock, so the waiter has either seen it or begun to wait.
package main

import (
	"sync"
	"sync/atomic"
)

func main() {
	var isReady atomic.Bool
	changed := sync.NewCond(new(sync.Mutex))
	go func() {
		changed.L.Lock()
		isReady.Store(true)
		changed.L.Unlock()
		changed.Signal()
	}()
	changed.L.Lock()
	for !isReady.Load() {
		changed.Wait()
	}
	changed.L.Unlock()
}
