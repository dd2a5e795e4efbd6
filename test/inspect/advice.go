// Each rule gives its numbers, the line to blame and the change that would help; and following that does help.
// RUN: %lowgo explain %s | FileCheck %s
package main

func work() {}

func inLoop(n int) {
	// CHECK:      :[[@LINE+6]]:3: deferproc: it is in a loop
	// CHECK-NEXT: defer work()
	// CHECK-NEXT: :[[@LINE+3]]:2: note: this repeats it
	// CHECK-NEXT: for range n {
	// CHECK-NEXT: help: {{.*}}move the loop's body into a function
	for range n {
		defer work()
	}
}

func inLoopMended(n int) {
	for range n {
		func() {
			defer work() // CHECK: :[[@LINE]]:4: open-coded
		}()
	}
}

func beforeReturn(n int) {
	for i := range n {
		if i == 3 {
			defer work() // CHECK: :[[@LINE]]:4: deferproc
			return       // CHECK: help: a return follows, so it never does repeat
		}
		if i == 4 {
			defer work() // CHECK: :[[@LINE]]:4: deferproc
			if n > 9 {
				continue // CHECK: help: if the call may run at the end of each iteration
			}
			return
		}
	}
}

var kept *int

func twoObstacles(n int) (result int) {
	kept = &result
	defer work() // CHECK: :[[@LINE]]:2: deferprocStack: 4 returns x 4 defers = 16, over 15
	defer work()
	defer work()
	defer work()
	switch n {
	case 1:
		return 1
	case 2:
		return 2
	case 3:
		return 3
	}
	return 4 // CHECK: :[[@LINE]]:2: note: this is the first return too many
	// CHECK: also: the result result moved to the heap
	// CHECK-NEXT: help: get down to 3 returns {{.*}}, or to 3 defers
}

type holder struct{ pointer *int }

var holders []*holder

//go:noinline
func remember(h *holder) { holders = append(holders, h) }

func longWay() (n int) {
	// CHECK: :[[@LINE+1]]:2: deferprocStack: the result n moved to the heap
	defer work()
	p := &n         // CHECK: :[[@LINE]]:{{[0-9]+}}: note: it flows to p
	h := &holder{p} // CHECK: :[[@LINE]]:{{[0-9]+}}: note: it goes into a new {{.*}}holder, and it flows to h
	remember(h)     // CHECK: :[[@LINE]]:{{[0-9]+}}: note: it is passed to main.remember, which keeps it
	// CHECK: help: let a local variable escape in place of n
	return
}

func order(in, out chan int) {
	// CHECK:      :[[@LINE+4]]:2: selectgo:
	// CHECK-NEXT: select {
	// CHECK-NEXT: scase[0] sends, line [[@LINE+4]]: case out <- 1:
	// CHECK-NEXT: scase[1] receives, line [[@LINE+2]]: case <-in:
	select {
	case <-in:
	case out <- 1:
	}
}

// CHECK:      1 select: 1 selectgo
// CHECK-NEXT: 9 defers: 1 open-coded, 5 deferprocStack, 3 deferproc
// CHECK-NOT:  {{.}}
func main() {}
