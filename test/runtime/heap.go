// Allocations are counted exactly, garbage does not pile up, and free memory goes back to the system.
// RUN: %lowgo build -o %t %s
// RUN: (ulimit -v 4000000; %t) 2>&1 | FileCheck %s
package main

import (
	"runtime"
	"runtime/debug"
)

var (
	sink   []byte
	blocks [200][]byte
)

func statistics() (s runtime.MemStats) {
	runtime.ReadMemStats(&s)
	return s
}

func resident() uint64 {
	s := statistics()
	return s.HeapSys - s.HeapReleased
}

func main() {
	before := statistics().Mallocs
	for i := range 1234 {
		sink = make([]byte, 1+40*i)
	}
	// CHECK: allocations 1234
	println("allocations", statistics().Mallocs-before)

	dirty := 0
	for i := range 50_000 {
		sink = make([]byte, 1+i)
		dirty += int(sink[0] + sink[i/2] + sink[i])
		sink[0], sink[i/2], sink[i] = 1, 1, 1
	}
	// CHECK: dirty 0 bounded true
	println("dirty", dirty, "bounded", resident() < 100<<20)

	for i := range blocks {
		blocks[i] = make([]byte, 1<<20)
	}
	held := resident()
	clear(blocks[:])
	debug.FreeOSMemory()
	// CHECK: released true
	println("released", held >= 200<<20 && resident() < 20<<20)
}
