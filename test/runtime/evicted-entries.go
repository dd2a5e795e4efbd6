// Entries that have left a local map are collected, though each points at the next, and although the keys are
// pairs of small numbers.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "runtime"

type key struct{ low, high uint32 }

type entry struct {
	next    *entry
	payload [1000]byte
}

func main() {
	const window = 20
	keyOf := func(n int) key { return key{uint32(n), uint32(n % 256)} }
	recent := map[key]*entry{}
	for n := range 100_000 {
		recent[keyOf(n)] = new(entry)
		if n > 0 {
			recent[keyOf(n-1)].next = recent[keyOf(n)]
		}
		delete(recent, keyOf(n-window))
	}
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	// CHECK: 20 true
	println(len(recent), stats.HeapAlloc < 10<<20)
}
