// Only what outlives its frame or its loop iteration is allocated.
// RUN: %lowgo emit --stage=lowered %s | FileCheck %s --implicit-check-not=newobject
package main

type point struct{ x, y int }

func newPoint(x int) *point {
	// CHECK-LABEL: func main.newPoint(
	// CHECK: newobject(16, false)
	return &point{x, x}
}

// CHECK-LABEL: func main.inlinedConstructor(
func inlinedConstructor() int { return newPoint(1).y }

//go:noinline
func same(p *point) *point { return p }

// CHECK-LABEL: func main.throughResult(
func throughResult() int {
	var p point
	return same(&p).x
}

// CHECK-LABEL: func main.localClosure(
func localClosure() (n int) {
	add := func(p *int) { n += *p }
	one := 1
	add(&one)
	return n
}

// CHECK-LABEL: func main.outlivesIteration(
func outlivesIteration() (sum int) {
	var last *int
	for i := range 3 {
		// CHECK: newobject(8, false)
		value := i
		if last != nil {
			sum += *last
		}
		last = &value
	}
	return sum
}

// CHECK-LABEL: func main.sharedWithGoroutine(
func sharedWithGoroutine() {
	// CHECK: newobject(8, false)
	n := 0
	go func() { n++ }()
}

var kept *point

func even(p *point, n int) {
	if n > 0 {
		odd(p, n-1)
		odd(p, n-2)
	}
}

func odd(p *point, n int) {
	even(p, n)
	even(p, n)
	kept = p
}

// CHECK-LABEL: func main.keptByRecursion(
func keptByRecursion() {
	// CHECK: newobject(16, false)
	even(new(point), 1)
}

// CHECK-LABEL: func main.tooLarge(
func tooLarge(i int) byte {
	// CHECK: newobject(200000, false)
	var buffer [200_000]byte
	return buffer[i]
}

func main() {}
