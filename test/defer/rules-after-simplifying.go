// The rules see a function after constant-false branches are removed and small functions are inlined.
// RUN: %lowgo explain %s | FileCheck %s --implicit-check-not=deferproc
package main

const debug = false

func deadLoop(n int) {
	// CHECK: :[[@LINE+1]]:2: open-coded:
	defer println("done")
	if debug && n > 0 {
		for range n {
			defer println("never")
		}
	}
}

type holder struct{ count *int }

func newHolder(count *int) *holder { return &holder{count} }

func inlinedConstructor() (count int) {
	h := newHolder(&count)
	// CHECK: :[[@LINE+1]]:2: open-coded:
	defer func() { *h.count++ }()
	return 1
}

func main() {}
