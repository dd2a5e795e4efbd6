// The parent adds the child before it starts it.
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
		all.Add(1)
		go func() {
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
