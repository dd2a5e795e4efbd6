// A receive case on a closed channel first drains the buffer, then yields the zero value and false.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func main() {
	c, idle := make(chan int, 2), make(chan int)
	c <- 5
	c <- 6
	close(c)
	for i := 0; i < 4; i++ {
		v, ok := -1, i >= 2
		select {
		case idle <- 1:
			println("wrong case")
		case v, ok = <-c:
			println(v, ok)
		default:
			println("wrong default")
		}
	}
}
