// Every return runs the calls deferred so far, with 5 returns and 3 defers (15) or 4 and 4 (16).
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func fifteen(k int) int {
	if k == 0 {
		return 100
	}
	defer print("a")
	if k == 1 {
		return 101
	}
	defer print("b")
	if k == 2 {
		return 102
	}
	defer print("c")
	if k == 3 {
		return 103
	}
	return 104
}

func sixteen(k int) int {
	defer print("a")
	if k == 0 {
		return 200
	}
	defer print("b")
	if k == 1 {
		return 201
	}
	defer print("c")
	if k == 2 {
		return 202
	}
	defer print("d")
	return 203
}

func main() {
	for k := 0; k < 5; k++ {
		println("", fifteen(k))
	}
	for k := 0; k < 4; k++ {
		println("", sixteen(k))
	}
}
