// Panic: each step is atomic, but two buyers can both see the last seat.
package main

import (
	"sync"
	"sync/atomic"
)

var seats atomic.Int32

func book() {
	if seats.Load() > 0 {
		seats.Add(-1)
	}
}

func main() {
	seats.Store(100)
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for range 30 {
				book()
			}
		})
	}
	all.Wait()
	if seats.Load() < 0 {
		panic("overbooked")
	}
}
