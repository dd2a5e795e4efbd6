// No value is lost or repeated while workers come and go, solo mode flips, and the world keeps stopping.
// RUN: %lowgo build -o %t %s
// RUN: %t 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"syscall"
	"time"
)

const (
	pairs     = 6
	perSender = 30_000
)

func dawdle(id, i int) {
	switch (i + 977*id) % 5000 {
	case 0:
		time.Sleep(200 * time.Microsecond)
	case 1000:
		syscall.Nanosleep(&syscall.Timespec{Nsec: 300_000}, nil)
	case 2000:
		runtime.Gosched()
	case 3000:
		for start := time.Now(); time.Since(start) < 300*time.Microsecond; {
		}
	case 4000:
		runtime.LockOSThread()
	case 4020:
		runtime.UnlockOSThread()
	}
}

func send(id int, a, b chan *int) {
	for i := range perSender {
		dawdle(id, i)
		select {
		case a <- &i:
		case b <- &i:
		}
	}
}

func receive(id int, a, b chan *int, sums chan int) {
	sum := 0
	for i := range perSender {
		dawdle(id, i)
		select {
		case p := <-b:
			sum += *p
		case p := <-a:
			sum += *p
		}
	}
	sums <- sum
}

func main() {
	a, b, sums := make(chan *int), make(chan *int, 3), make(chan int)
	for id := range pairs {
		go send(id, a, b)
		go receive(pairs+id, a, b, sums)
	}
	total := 0
	for finished, round := 0, 0; finished < pairs; round++ {
		select {
		case sum := <-sums:
			total += sum
			finished++
		case <-time.After(time.Millisecond):
			runtime.GOMAXPROCS(1 + round%5)
			runtime.GC()
		}
	}
	// CHECK: complete true
	println("complete", total == pairs*perSender*(perSender-1)/2)
}
