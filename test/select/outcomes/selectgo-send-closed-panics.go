// A send case on a closed channel counts as ready and panics, even with a default; the other channels stay usable.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func try(c, other chan int) {
	defer func() { println("recovered:", recover().(error).Error()) }()
	select {
	case c <- 1:
		println("wrong: sent")
	case <-other:
		println("wrong: received")
	default:
		println("wrong: default")
	}
}

func main() {
	c, other := make(chan int, 1), make(chan int, 1)
	close(c)
	try(c, other)
	other <- 8
	println(<-other, len(c))
	select {
	case <-other:
	case c <- 2:
	}
	println("wrong: survived")
}
