// --after stops at the pass that it names.
// RUN: %lowgo emit --after=lower --func f %s | FileCheck %s --check-prefix=LOWER --implicit-check-not=heap
// RUN: %lowgo emit --after=inline --func f %s | FileCheck %s --check-prefix=INLINE --implicit-check-not=heap
// RUN: %lowgo emit --after=escape --func f %s | FileCheck %s --check-prefix=ESCAPE
// RUN: %lowgo emit --after=walk %s > %t.walk && %lowgo emit %s | cmp - %t.walk
// RUN: %lowgo emit --after=base-pointers %s > %t.last && %lowgo emit --stage=optimized %s | cmp - %t.last
// RUN: for pass in simplify recursion checks vectorize polls fast-paths base-pointers; do \
// RUN:   %lowgo emit --after=$pass %s | cksum; done | sort -u | count 7
// RUN: not %lowgo emit --after=licm %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: lower,inline,escape,walk
package main

func next(n int) int { return n + 1 }

// LOWER:  n := main.next(
// LOWER:  defer main.f.deferwrap1(
// LOWER:  select {
// LOWER:  case received, ok2 = <-
// INLINE: inlined main.next
// INLINE: select {
// ESCAPE: n := {{.*}}: n is on the heap, since it is returned
// ESCAPE: select {
func f(in chan int) *int {
	n := next(len(in))
	defer println(n)
	select {
	case value, ok := <-in:
		println(value, ok)
	default:
	}
	return &n
}

// These give each of the backend's passes something to do.

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func add(to, from []int32, n, offset int) {
	for i := range n {
		to[i] += from[i+offset]
	}
}

func report(values []int, low, high int) {
	for i := low; i < high; i++ {
		println(values[i-low])
	}
}

func spin(stop *bool) {
	for !*stop {
	}
}

var used any

func main() {
	used = []any{f, fibonacci, add, report, spin}
	println(used)
}
