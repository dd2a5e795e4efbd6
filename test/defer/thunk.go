// The arguments of a deferred call are evaluated at the statement, into a thunk without parameters or results.
// RUN: %lowgo emit --stage=lowered %s | FileCheck %s --check-prefix=IR
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

//go:noinline
func show(x, y int) int {
	println(x, y)
	return 0
}

// IR-LABEL: func main.main()
// IR: thunk := closure{main.main.deferwrap1, x, y}
// IR-LABEL: func main.main.deferwrap1() {
// IR: main.show(x, y)
// OUT: 1 2
func main() {
	x, y := 1, 2
	defer show(x, y)
	x, y = 3, 4
}
