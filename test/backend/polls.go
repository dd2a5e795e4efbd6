// A loop that could run for long without calling a checked function gets a poll.
// RUN: for name in Spin Nested Tangled Sweep Short Calls; do \
// RUN:   echo "$name $(%lowgo emit --stage=asm --func $name %s | grep -c lowgo_poll)"; \
// RUN: done | FileCheck %s
// RUN: %lowgo emit --stage=asm --func Spin %s | FileCheck %s --check-prefix=CODE
// RUN: %lowgo emit --stage=asm -O0 --func Spin %s | grep lowgo_poll
// RUN: %lowgo emit --stage=optimized --func Sweep %s | grep 'x i32>'
package library

// CHECK: Spin 1
// CODE: cmpq %fs:120, %rsp
// CODE-NOT: set
// CODE: {{jbe|ja}}
func Spin() {
	for {
	}
}

// CHECK: Nested {{[1-9]}}
func Nested(values []int32, rounds int) {
	for round := range rounds {
		for i := range values {
			values[i] = values[i]*3 + int32(round)
		}
	}
}

// CHECK: Tangled {{[1-9]}}
func Tangled(x uint64, odd bool) uint64 {
	if odd {
		goto second
	}
first:
	x = x*x + 1
second:
	if x ^= x >> 3; x != 7 {
		goto first
	}
	return x
}

// CHECK: Sweep 0
func Sweep(values []int32) {
	for i := range values {
		values[i]++
	}
}

// CHECK: Short 0
func Short(x uint64) uint64 {
	for range 500 {
		x = x*x + 1
	}
	return x
}

// CHECK: Calls 0
func Calls() {
	for checked() {
	}
}

var done bool

//go:noinline
func checked() bool { done = !done; return done }
