// A case on a nil channel is never chosen; a select with only nil channels and no default blocks forever.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	var none chan int
	live := make(chan int)
	go close(live)
	select {
	case <-none:
		println("wrong: nil receive")
	case none <- 1:
		println("wrong: nil send")
	case _, ok := <-live:
		println("live", ok)
	}
	select {
	case <-none:
	case none <- 1:
	default:
		println("default", len(none), cap(none))
	}
	select {
	case <-none:
	case none <- 2:
	}
	println("wrong: proceeded")
}
