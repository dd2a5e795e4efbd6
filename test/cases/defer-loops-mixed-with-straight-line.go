// Calls deferred in loops and outside them form one last-in first-out sequence.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func tick() { print("tick ") }

func mixed(n int) {
	defer println("start")
	for i := 0; i < n; i++ {
		defer tick()
		defer print("i", i, " ")
	}
	defer print("middle ")
	for i := 0; i < n; i++ {
		for j := 0; j < i; j++ {
			defer print(i, j, " ")
		}
	}
	defer print("end ")
}

func main() {
	mixed(0)
	mixed(3)
}
