// recover stops a panic only when the deferred function itself calls it.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func grab() bool { return recover() != nil }

func indirect(tag string) { println(tag, grab()) }

func direct(tag string) { println(tag, recover() != nil) }

func main() {
	defer direct("direct")
	defer indirect("through another function")
	defer func() { direct("through a closure") }()
	defer func() {
		defer direct("deferred by a deferred call")
	}()
	defer recover()
	direct("before the panic")
	panic("boom")
}
