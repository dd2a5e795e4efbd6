// A goroutine spinning without calls cannot hold up timers, garbage collection or other goroutines.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

import (
	"runtime"
	"sync/atomic"
	"time"
)

func main() {
	runtime.GOMAXPROCS(1)
	var stop atomic.Bool
	started, done := make(chan bool), make(chan bool)
	go func() {
		close(started)
		for !stop.Load() {
		}
		close(done)
	}()
	<-started
	time.Sleep(time.Millisecond)
	runtime.GC()
	stop.Store(true)
	<-done
	println("finished")
}
