// Deferring a nil function value panics when the call is due, not at the defer statement.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func run() (steps int) {
	defer func() { println("recovered:", recover().(error).Error()) }()
	var f func(int)
	defer f(func() int { steps++; return 0 }())
	f = func(int) { println("wrong: later value used") }
	defer println("the later deferred call runs first")
	return steps + 10
}

func main() {
	println(run())
}
