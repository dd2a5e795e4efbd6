// A defer in a range-over-func body joins the outer function's list through an anchor.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo emit --stage=lowered --func main %s | FileCheck %s --check-prefix=IR
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

func two(yield func(int) bool) { _ = yield(1) && yield(2) }

// IR: anchor := deferrangefunc()
// IR: deferreturn(head)
// IR: deferprocat(anchor,
// OUT: body c21a
func main() {
	// WHY: :[[@LINE+1]]:2: deferprocStack:
	defer println("a")
	for i := range two {
		// WHY: :[[@LINE+1]]:3: deferproc:
		defer print(i)
	}
	defer print("c")
	print("body ")
}
