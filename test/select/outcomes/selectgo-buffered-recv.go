// A receive case takes buffered values in first-in first-out order, also after the buffer wraps around.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func main() {
	c, idle := make(chan int, 3), make(chan int)
	c <- 1
	c <- 2
	for i := 3; i <= 8; i++ {
		c <- i
		select {
		case <-idle:
			println("wrong case")
		case v, ok := <-c:
			println(v, ok, len(c))
		}
	}
}
