// A deferred call may panic during a normal return; the remaining defers run once and may recover it.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func finish() (n int, why string) {
	defer println("one")
	defer func() { why = recover().(string) }()
	defer println("two")
	defer func() { panic("flush failed") }()
	defer println("three")
	return 12, "fine"
}

func main() {
	println(finish())
	println("caller continues")
}
