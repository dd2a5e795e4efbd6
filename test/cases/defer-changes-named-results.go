// Deferred calls run after return has set the results, and can change named results only.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func named() (n int) {
	defer func() { n *= 3 }()
	defer func() { n += 2 }()
	return 5
}

func unnamed() int {
	n := 5
	defer func() { n = 0 }()
	return n
}

func swapped() (a, b int) {
	defer func() { a += 100 }()
	a, b = 1, 2
	return b, a
}

func recovered() (n int, s string) {
	defer func() { s = recover().(string) }()
	n = 7
	panic("stopped")
}

func main() {
	println(named(), unnamed())
	println(swapped())
	println(recovered())
}
