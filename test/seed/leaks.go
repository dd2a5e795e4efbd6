// --leaks reports what is blocked for ever, on each kind of thing, with or without a seed.
// RUN: not %lowgo run --leaks %s 2>&1 | FileCheck %s
// RUN: not %lowgo run --leaks --seed 3 %s 2>&1 | FileCheck %s
// RUN: %lowgo run %s
package main

import (
	"sync"
	"time"
)

// CHECK: lowgo: 9 goroutines leaked

func sendLate(answer chan int) {
	time.Sleep(10 * time.Millisecond)
	println("this comes after the end")
	answer <- 1
}

// Each holds the channel that the other waits on.
func relay(in, out chan int) { out <- <-in }

func main() {
	// CHECK:      goroutine 2 [chan send]:
	// CHECK-NEXT: main.sendLate(
	// CHECK-NEXT: leaks.go:17
	// CHECK-NEXT: created by main.main in goroutine 1
	// CHECK-NEXT: leaks.go:[[@LINE+2]]
	// CHECK-NEXT: waits to send to chan int (len 0, cap 0) made at {{.*}}leaks.go:[[@LINE+1]]
	go sendLate(make(chan int))

	// CHECK-COUNT-2: waits to receive from chan int
	a, b := make(chan int), make(chan int)
	go relay(a, b)
	go relay(b, a)

	// CHECK: waits on the sync.Mutex at
	var lock sync.Mutex
	lock.Lock()
	go lock.Lock()

	// CHECK: waits on the sync.WaitGroup at
	var group sync.WaitGroup
	group.Add(1)
	go group.Wait()

	// CHECK: waits on the sync.Cond at
	go func() {
		condition := sync.NewCond(new(sync.Mutex))
		condition.L.Lock()
		condition.Wait()
	}()

	// CHECK: waits to receive from chan time.Time (len 0, cap 0) of a timer
	stopped := time.NewTimer(time.Hour)
	stopped.Stop()
	go func() { <-stopped.C }()

	// CHECK: waits to receive from a nil channel
	go relay(nil, nil)
	// CHECK: [select (no cases)]
	go func() { select {} }()
}
