// A select with no ready case waits until one becomes ready, then stops waiting on all the others.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func main() {
	a, b, c, log := make(chan int), make(chan int), make(chan int), make(chan string)
	go func() {
		for {
			select {
			case <-a:
				log <- "a"
			case b <- 9:
				log <- "b"
			case <-c:
				log <- "c"
				return
			}
		}
	}()
	a <- 1
	select {
	case <-b:
		println("wrong: losing case still offered")
	default:
	}
	println(<-log)
	v := <-b
	println(<-log, v)
	close(c)
	println(<-log)
}
