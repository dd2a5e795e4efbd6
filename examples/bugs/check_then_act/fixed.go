// The check and the change are one compare-and-swap.
package main

import (
	"sync"
	"sync/atomic"
)

var seats atomic.Int32

func book() {
	for {
		left := seats.Load()
		if left == 0 || seats.CompareAndSwap(left, left-1) {
			return
		}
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
