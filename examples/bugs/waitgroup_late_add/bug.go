// Panic: a task adds its child from within the child, so the count can reach zero too soon.
package main

import (
	"sync"
	"sync/atomic"
	"time"
)

func main() {
	var all sync.WaitGroup
	var visited atomic.Int32
	all.Add(1)
	go func() {
		defer all.Done()
		go func() {
			all.Add(1)
			defer all.Done()
			visited.Add(1)
		}()
		time.Sleep(time.Millisecond) // Its own work.
		visited.Add(1)
	}()
	all.Wait()
	if visited.Load() != 2 {
		panic("Wait returned before all the work was done")
	}
}
