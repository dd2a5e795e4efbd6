// When no case can proceed, select runs default and changes no channel and no variable.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func main() {
	empty, full, bare := make(chan int, 1), make(chan int, 1), make(chan int)
	full <- 3
	v, ok := 10, true
	select {
	case v, ok = <-empty:
		println("wrong: empty")
	case full <- 4:
		println("wrong: full")
	default:
		println("default")
	case bare <- 5:
		println("wrong: bare")
	}
	println(v, ok, len(empty), len(full))
	println(<-full)
}
