// One channel may appear in several cases of a select, and a select never communicates with itself.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	c := make(chan int, 1)
	for i := 1; i <= 4; i++ {
		select {
		case c <- i:
			println("sent", i)
		case v := <-c:
			println("received", v)
		}
	}
	u := make(chan int)
	select {
	case u <- 1:
		println("wrong: sent to itself")
	case <-u:
		println("wrong: received from itself")
	default:
		println("no partner")
	}
	go func() { u <- 42 }()
	a, b := 0, 0
	select {
	case a = <-u:
	case b = <-u:
	}
	println(a+b, a*b)
}
