// On one worker, neither a loop without calls, nor two goroutines that wake each other, nor a blocked system call
// keeps the rest from running. The loop's registers survive.
// RUN: %lowgo build -o %t %s
// RUN: env GOMAXPROCS=1 %t 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

var stop atomic.Bool

func spin(agrees chan bool) {
	count, sum := 0, 0.0
	for !stop.Load() {
		count++
		sum += 0.5
	}
	agrees <- sum == float64(count)/2
}

func bounce(in, out chan int) {
	for {
		out <- <-in
	}
}

func main() {
	var pipe [2]int
	syscall.Pipe(pipe[:])
	go syscall.Read(pipe[0], make([]byte, 1))
	ping, pong, agrees := make(chan int), make(chan int), make(chan bool)
	go spin(agrees)
	go bounce(ping, pong)
	go bounce(pong, ping)
	ping <- 0
	for range 3 {
		time.Sleep(time.Millisecond)
		runtime.GC()
	}
	stop.Store(true)
	// CHECK: agrees true
	println("agrees", <-agrees)
}
