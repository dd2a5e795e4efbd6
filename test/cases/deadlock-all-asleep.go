// When every goroutine is blocked, the program dies with a fatal error that runs no deferred call.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	defer func() { println("wrong: deferred call ran", recover() != nil) }()
	a, b := make(chan int), make(chan int)
	go func() {
		<-a
		b <- 1
	}()
	println("waiting in a cycle")
	<-b
	a <- 1
}
