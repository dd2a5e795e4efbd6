// Dead objects get their finalizers and cleanups run and their weak pointers cleared; live ones do not.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"runtime"
	"weak"
)

type object struct {
	id   int
	next *object
}

// Stacks are scanned conservatively, so a few objects may outlive their last use.
const made, enough = 100, 90

func await(events chan int) {
	runtime.GC()
	for range enough {
		if id := <-events; id < 0 {
			fmt.Println("wrongly ran for", id)
		}
	}
}

func main() {
	finalized, cleaned := make(chan int, 2*made), make(chan int, 2*made)
	live := &object{id: -1}
	runtime.SetFinalizer(live, func(o *object) { finalized <- o.id })
	liveHandle := weak.Make(live)

	var handles []weak.Pointer[object]
	for i := range made {
		o := &object{next: &object{id: i}}
		handles = append(handles, weak.Make(o))
		// An interface parameter and a result in the frame.
		runtime.SetFinalizer(o, func(o any) [9]int { finalized <- o.(*object).next.id; return [9]int{8: 1} })
		runtime.AddCleanup(o, func(id int) { cleaned <- id }, i)
		runtime.AddCleanup(o, func(id int) { cleaned <- id }, -2).Stop()
	}

	await(finalized)
	cleared := 0
	for _, handle := range handles {
		if handle.Value() == nil {
			cleared++
		}
	}
	// CHECK-NOT: {{.*}}wrongly{{.*}}
	// CHECK: cleared true
	fmt.Println("cleared", cleared >= enough)

	// A finalizer revives its object, so the cleanup needs another collection.
	for len(cleaned) < enough {
		runtime.GC()
		runtime.Gosched()
	}
	await(cleaned)
	// CHECK-NEXT: live true true
	fmt.Println("live", liveHandle.Value() == live, liveHandle == weak.Make(live))
}
