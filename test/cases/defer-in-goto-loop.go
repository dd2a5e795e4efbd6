// A defer statement reached again through a backward goto defers one more call each time.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func count(n int) {
	defer println("first")
	i := 0
again:
	defer println("pass", i)
	i++
	if i < n {
		goto again
	}
	defer println("last")
}

func main() {
	count(1)
	count(4)
}
