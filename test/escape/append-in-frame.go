// A slice that stays in its function starts in the frame, but only once in a call.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "runtime"

//go:noinline
func sum(count int) (total int) {
	var numbers []int
	for i := range count {
		numbers = append(numbers, i)
	}
	for _, number := range numbers {
		total += number
	}
	return total
}

func allocations(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

//go:noinline
func returned(number int) []int {
	var numbers []int
	return append(numbers, number)
}

func main() {
	// CHECK: 0 1 4950
	println(allocations(func() { sum(4) }), allocations(func() { sum(5) }), sum(100))

	var kept [3][]int
	for i := range kept {
		var fresh []int
		kept[i] = append(fresh, i)
	}
	// CHECK-NEXT: 0 1 2
	println(kept[0][0], kept[1][0], kept[2][0])

	first, second := returned(1), returned(2)
	// CHECK-NEXT: 1 2
	println(first[0], second[0])
}
