// A select with one case and a default never blocks and leaves the receive target alone when it takes default.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	c := make(chan int, 2)
	for i := 1; i <= 3; i++ {
		select {
		case c <- i:
			println("sent", i)
		default:
			println("full at", i)
		}
	}
	for i := 0; i < 4; i++ {
		if i == 3 {
			close(c)
		}
		v, ok := 99, true
		select {
		default:
			println("empty", v, ok)
		case v, ok = <-c:
			println("received", v, ok)
		}
	}
}
