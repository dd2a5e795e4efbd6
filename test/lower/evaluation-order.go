// Calls and built-in functions happen from left to right; plain variables are read after them, as in gc.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
// RUN: %lowgo run -O0 %s 2>&1 | FileCheck %s --match-full-lines
package main

var stack = []int{1, 2, 3}

func pop() int {
	top := stack[len(stack)-1]
	stack = stack[:len(stack)-1]
	return top
}

func main() {
	// CHECK: 3 3 2
	println(len(stack), pop(), len(stack))

	x := 1
	bump := func() int { x *= 10; return 0 }
	// CHECK-NEXT: 10
	println(x + bump())

	i, s := 0, []int{5, 6}
	i, s[i] = 1, 7
	// CHECK-NEXT: 1 7 6
	println(i, s[0], s[1])

	// CHECK-NEXT: false 2
	println(x < 0 && pop() > 0, len(stack))
	// CHECK-NEXT: 3 true
	println(search(3, func(n int) bool { return n == 3 }))
}

// A condition that needs statements keeps its place among the values around it.
func search(n int, matches func(int) bool) (int, bool) { return n, n > 0 && matches(n) }
