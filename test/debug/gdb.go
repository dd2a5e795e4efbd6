// With -g, gdb stops at lines and functions, steps, and prints variables and whole backtraces.
// RUN: %lowgo build -g -o %t %s
// RUN: grep '^// GDB: ' %s | cut -c9- > %t.commands
// RUN: timeout 120 gdb -q -batch -nx -iex 'add-auto-load-safe-path /' -x %t.commands %t 2>&1 | FileCheck %s

// GDB: break main.main
// GDB: run
// GDB: next 6
// GDB: info locals
// CHECK-DAG: count = 42
// CHECK-DAG: text = {{.*}}"hello"
// CHECK-DAG: numbers = []int len 3 cap 3 = {10, 20, 30}
// CHECK-DAG: p = {x = 3, y = 4, name = {{.*}}"corner", next = 0x0}
// CHECK-DAG: ages = map[string]int len 1 = {[{{.*}}"ann"] = 31}
// CHECK-DAG: boxed = (main.point) {x = 3, y = 4

// A variable hides another of its name only within its scope.
// GDB: next
// GDB: print count
// CHECK: $1 = 43
// GDB: next
// GDB: print count
// GDB: print main.counter
// CHECK: $2 = 42
// CHECK: $3 = 7

// GDB: step
// CHECK: main.area (p=..., scale=2) at {{.*}}gdb.go:
// CHECK-NEXT: result := p.x * p.y * scale
// GDB: finish
// CHECK: Value returned is $4 = 24

// Large parameters, captured variables and those on the heap.
// GDB: tbreak main.sum.func1
// GDB: continue
// GDB: print kept
// GDB: up
// GDB: print b.cells[2]
// GDB: print total
// CHECK: main.sum.func1 (n=1)
// CHECK: $5 = 5
// CHECK: $6 = 3
// CHECK: $7 = 100

// The backtrace crosses stack segments and ends where the goroutine began.
// GDB: break main.bottom
// GDB: continue
// GDB: backtrace -8
// CHECK: main.deep (n=19999)
// CHECK-NEXT: main.deep (n=20000)
// CHECK-NEXT: main.main.func1
// CHECK: lowgo_goroutineStart
// CHECK-NOT: ??

// Optimised code keeps its lines, and the variables that survive.
// RUN: %lowgo build -g -O2 -o %t.fast %s
// RUN: timeout 120 gdb -q -batch -nx -ex 'break main.bottom' -ex run -ex 'backtrace 2' %t.fast 2>&1 | FileCheck %s --check-prefix=FAST
// FAST: #0 main.bottom (level=0) at {{.*}}gdb.go:
// FAST: #1 {{.*}} main.deep

package main

type point struct {
	x, y int
	name string
	next *point
}

type big struct{ cells [20]int }

var counter = 7

func area(p point, scale int) int {
	result := p.x * p.y * scale
	return result
}

func sum(b big, kept int) (total int) {
	add := func(n int) {
		total += n + kept
	}
	keep, total = add, 100
	for i := 0; i < 3; i++ {
		add(b.cells[i])
	}
	return
}

var keep func(int)

//go:noinline
func bottom(level int) int {
	println(level)
	return level
}

func deep(n int) int {
	if n == 0 {
		return bottom(n)
	}
	return deep(n-1) + 1
}

func main() {
	count := 42
	text := "hello"
	numbers := []int{10, 20, 30}
	p := point{3, 4, "corner", nil}
	ages := map[string]int{"ann": 31}
	var boxed any = p
	if count := count + 1; count > 0 {
		println(count)
	}
	println(area(p, 2), count, text, len(numbers), len(ages), boxed != nil)
	println(sum(big{[20]int{1, 2, 3}}, 5))
	done := make(chan int)
	go func() { done <- deep(20000) }()
	println(<-done, counter)
}
