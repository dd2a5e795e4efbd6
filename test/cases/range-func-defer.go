// A defer in the body of a range-over-function loop belongs to the enclosing function, not to the iterator.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		defer println("iterator done")
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

func run() (total int) {
	defer func() { println("total", total) }()
	for i := range upTo(5) {
		defer func() { total = total*10 + i }()
		if i == 3 {
			break
		}
	}
	defer println("after the loop")
	return 9
}

func main() {
	println(run())
}
