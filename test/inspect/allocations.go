// Heap allocations are explained on request, and what stays in the frame or needs no memory is not listed.
// RUN: %lowgo explain --allocations %s | FileCheck %s
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=QUIET
// RUN: not %lowgo explain --deny=heap --func moved %s
// RUN: %lowgo explain --deny=heap --func stays %s
// QUIET: there is no select or defer
package main

type node struct{ next *node }

var sink any

func moved() *int {
	n := 1   // CHECK: :[[@LINE]]:2: heap: the variable n is on the heap, since it is returned
	p := &n  // CHECK: :[[@LINE]]:{{[0-9]+}}: note: it flows to p
	return p // CHECK: :[[@LINE]]:2: note: it is returned
}

func newNode() *node { return &node{} } // CHECK: :[[@LINE]]:{{[0-9]+}}: heap: a new node is on the heap

func stays() bool {
	sink = "constant"
	sink = &struct{}{}
	return newNode().next == nil && len(make([]int, 8)) > 1
}

func others(n int, name string) {
	sink = newNode() // CHECK: :[[@LINE]]:{{[0-9]+}}: heap: a new node {{.*}} stored in a package variable
	// CHECK: note: it is made in main.newNode, which is inlined
	sink = name             // CHECK: :[[@LINE]]:{{[0-9]+}}: heap: an interface's copy of the string
	_ = len(make([]int, n)) // CHECK: :[[@LINE]]:{{[0-9]+}}: heap: the slice does not escape, but its size
	var big [1 << 20]byte   // CHECK: :[[@LINE]]:6: heap: the variable big {{.*}} too large for the stack
	println(big[n])
}

// CHECK: 6 allocations on the heap
func main() {}
