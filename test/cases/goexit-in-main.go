// Goexit in main runs main's deferred calls and lets other goroutines go on; when they end, the program crashes.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

import "runtime"

func main() {
	gone := make(chan bool)
	go func() {
		<-gone
		println("worker outlives main")
	}()
	defer close(gone)
	defer println("main's deferred call")
	runtime.Goexit()
}
