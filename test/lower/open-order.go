// Where the specification leaves the order open, operands are read when gc reads them. `tools/dev order` has the rest.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
// RUN: %lowgo run -O0 %s 2>&1 | FileCheck %s --match-full-lines
package main

type lexer struct{ at int }

func (l *lexer) scan() int {
	l.at += 2
	return l.at
}

func second(_, b int) int { return b }

func main() {
	text, l := "abcdefgh", &lexer{1}
	println(text[l.at-1 : l.scan()]) // CHECK: abc
	println(l.at + l.scan())         // CHECK-NEXT: 10

	from := 0
	println(text[from:func() int { from++; return 3 }()]) // CHECK-NEXT: bc

	boxed := any(1)
	println(boxed.(int), func() int { boxed = 2; return 0 }()) // CHECK-NEXT: 1 0

	lists := map[int][]int{}
	l.at = 0
	lists[l.at] = append(lists[l.at], l.scan())
	println(len(lists[0]), len(lists[2])) // CHECK-NEXT: 1 0

	for i := range boxed.([2]int) { // Only its length is used, so it is not evaluated.
		println(i) // CHECK-NEXT: 0
	} // CHECK-NEXT: 1

	l.at = 0
	println(map[int]int{0: l.at, 1: l.scan()}[0], second(l.scan(), l.at)) // CHECK-NEXT: 0 4
}
