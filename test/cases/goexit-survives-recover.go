// Goexit runs deferred calls and ends the goroutine; recover cannot see or cancel it, even after a nested panic.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

import "runtime"

func leave() {
	defer func() { println("recovered", recover().(string)) }()
	defer func() { panic("during exit") }()
	defer func() { println("nothing to recover", recover() == nil) }()
	runtime.Goexit()
}

func main() {
	done := make(chan bool)
	go func() {
		defer close(done)
		defer println("outer deferred call")
		leave()
		println("wrong: goroutine continued")
	}()
	<-done
	println("main continues")
}
