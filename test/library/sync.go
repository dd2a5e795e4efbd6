// Mutex, RWMutex, Cond, WaitGroup and Pool work under contention.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"runtime"
	"sync"
)

func main() {
	const workers, rounds = 50, 200
	var (
		lock        sync.Mutex
		shared      sync.RWMutex
		changed     = sync.NewCond(&lock)
		pool        = sync.Pool{New: func() any { return new(int) }}
		group       sync.WaitGroup
		turn, total int
	)
	for id := range workers {
		group.Go(func() {
			for range rounds {
				lock.Lock()
				for turn%workers != id {
					changed.Wait()
				}
				turn++
				changed.Broadcast()
				lock.Unlock()

				scratch := pool.Get().(*int)
				shared.Lock()
				*scratch = total
				runtime.Gosched()
				total = *scratch + 1
				shared.Unlock()
				pool.Put(scratch)

				shared.RLock()
				runtime.Gosched()
				shared.RUnlock()
			}
		})
	}
	group.Wait()
	// CHECK: 10000 10000
	fmt.Println(turn, total)
}
