// Branches leave a range-over-func body for any depth, and an iterator that ignores them panics.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func find(product int) (a, b int) {
rows:
	for i := range upTo(9) {
		for j := range upTo(9) {
			switch {
			case j > i:
				continue rows
			case i*j == product:
				return i, j
			case i == 7:
				goto giveUp
			}
		}
	}
giveUp:
	return -1, -1
}

func main() {
	// CHECK: 4 3
	println(find(12))
	// CHECK-NEXT: -1 -1
	println(find(49))

	// CHECK-NEXT: runtime error: range function continued iteration after function for loop body returned false
	defer func() { println(recover().(error).Error()) }()
	for range func(yield func() bool) { yield(); yield() } {
		break
	}
}
