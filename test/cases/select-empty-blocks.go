// A select with no cases blocks its goroutine forever and runs none of its deferred calls.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	ready := make(chan int)
	for i := 1; i <= 3; i++ {
		go func(n int) {
			defer println("wrong: deferred call ran")
			ready <- n
			select {}
		}(i)
	}
	println("sum", <-ready+<-ready+<-ready)
	select {
	default:
		println("a lone default does not block")
	}
	defer println("wrong: main unwound")
	select {}
}
