// Time jumps when all goroutines wait, and creeps on while one spins. Every kind of spin-wait ends.
// RUN: %lowgo run --explore 24 %s 2>&1 | FileCheck %s
// CHECK: lowgo: seeds 1 to 24 all passed
package main

import (
	"runtime"
	"sync/atomic"
	"time"
)

var sink int

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func main() {
	start := time.Now()
	time.Sleep(1000 * time.Hour)
	if waited := time.Since(start); waited < 1000*time.Hour || waited > 1000*time.Hour+time.Second {
		panic("the clock is wrong")
	}
	for start = time.Now(); time.Since(start) < time.Millisecond; {
	}

	go func() { sink = fibonacci(100) }()
	go func() {
		for {
		}
	}()
	var flag atomic.Bool
	time.AfterFunc(100*time.Microsecond, func() { flag.Store(true) })
	for !flag.Load() {
	}
	done := make(chan bool)
	go close(done)
	for {
		select {
		case <-done:
			return
		default:
			runtime.Gosched()
		}
	}
}
