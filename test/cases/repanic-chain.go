// A panic raised in a deferred call replaces the current one; each deferred call runs once and the report lists the chain.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func inner() {
	defer func() {
		println("inner saw", recover().(string))
		panic("second")
	}()
	panic("first")
}

func main() {
	defer println("outermost deferred call")
	defer func() { panic("third") }()
	inner()
}
