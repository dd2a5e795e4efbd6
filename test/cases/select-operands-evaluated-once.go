// On entering a select, every channel operand and sent value is evaluated once, in source order;
// the target of a receive is evaluated only if its case is chosen.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

var cell int

func ch(tag string, c chan int) chan int { print(tag, " "); return c }
func val(tag string) int                 { print(tag, " "); return 1 }
func dst(tag string) *int                { print(tag, " "); return &cell }

func main() {
	ready, idle := make(chan int, 1), make(chan int)
	ready <- 6
	select {
	case *dst("wrong") = <-ch("c1", idle):
	case ch("c2", idle) <- val("v2"):
	case *dst("target") = <-ch("c3", ready):
	case ch("c4", nil) <- val("v4"):
	}
	println(cell)
	select {
	case ch("c5", idle) <- val("v5"):
	default:
		println("default")
	}
	select {
	case *dst("wrong") = <-ch("c6", idle):
	default:
		println("default")
	}
}
