// The lowered IR keeps the source's names and lines, and shows none of the compiler's own numbering.
// RUN: %lowgo emit --func sum %s | FileCheck %s
// RUN: %lowgo emit --func sum %s > %t.1 && %lowgo emit -p 1 --func sum %s > %t.2 && cmp %t.1 %t.2
package main

//go:noinline
func ready(n int) bool { return n > 0 }

func double(total int) int { return total + total }

// CHECK:      // emit.go:[[@LINE+8]]
// CHECK-NEXT: func main.sum(t []int) (r int) {
// CHECK:      total2 + total2 // line [[@LINE+7]]: inlined main.double
// CHECK:      total := {{.*}} // line [[@LINE+6]]
// CHECK:      {{^[[:space:]]*}}for i < len(t) {
// CHECK-NEXT: if main.ready(i) { // line [[@LINE+6]]
// CHECK:      &static("too much")
// CHECK-NOT:  ..data
func sum(t []int) int {
	total := double(len(t))
	for i := 0; i < len(t); i++ {
		if ready(i) {
			panic("too much")
		}
	}
	return total
}

// A call is never moved past another statement.
// RUN: %lowgo emit --func order %s | FileCheck %s --check-prefix=ORDER
// ORDER:      t1 := main.ready(1)
// ORDER-NEXT: r = t1 == main.ready(2)
func order() bool { return ready(1) == ready(2) }

// --func takes methods, closures and instances, at each stage.
// RUN: %lowgo emit --func 'list.each' %s | grep ^func | count 4
// RUN: %lowgo emit --func '(*list[int]).each' %s | grep ^func | count 2
// RUN: %lowgo emit --func 'list[item].each.func1' %s | grep ^func | FileCheck %s --check-prefix=ONE
// RUN: %lowgo emit --func 'main.list[main.item].each.func1' %s | grep ^func | count 1
// RUN: %lowgo emit --stage=llvm --func 'pair[int, string]' %s | grep ^define | count 1
// RUN: %lowgo emit --stage=asm --func 'pair[int,string]' %s | FileCheck %s --check-prefix=ASM
// RUN: not %lowgo emit --func 'pair[int,int]' %s
// ONE: func main.(*list[main.item]).each.func1(
// ASM: "main.pair[int,string]":
type item struct{}

type list[T any] struct{ items []T }

func (l *list[T]) each() { defer func() { println(len(l.items)) }() }

func pair[A, B any](a A, b B) (B, A) { return b, a }

func main() {
	new(list[int]).each()
	new(list[item]).each()
	pair(1, "a")
	pair("a", 1)
}
