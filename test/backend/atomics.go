// An atomic operation in a callee orders the plain accesses around the call, whatever else the callee touches.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"runtime"
	"sync/atomic"
)

var (
	globalTurn    atomic.Int32
	globalMessage int
)

//go:noinline
func ask(turn *atomic.Int32) {
	turn.Store(1)
	for turn.Load() != 2 {
	}
}

//go:noinline
func askThroughGlobal() {
	globalTurn.Add(1)
	for !globalTurn.CompareAndSwap(2, 3) {
	}
}

//go:noinline
func askIndirectly(turn *atomic.Int32) { ask(turn) }

func answer(turn *atomic.Int32, message *int) {
	for turn.Load() != 1 {
		runtime.Gosched()
	}
	*message *= 6
	turn.Store(2)
}

func main() {
	turn, message := new(atomic.Int32), new(int)
	go answer(turn, message)
	*message = 7
	askIndirectly(turn)
	println(*message) // CHECK: 42

	go func() {
		for globalTurn.Load() != 1 {
			runtime.Gosched()
		}
		globalMessage *= 6
		globalTurn.Store(2)
	}()
	globalMessage = 5
	askThroughGlobal()
	got := globalMessage
	globalMessage = 0
	println(got) // CHECK-NEXT: 30
}
