// Deferred calls run last-in first-out on return and on panic, with eight defer statements or with nine.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func show(n int) { print(n, " ") }

func eight(fail bool) {
	defer func() { println("end", recover() != nil) }()
	defer show(2)
	defer show(3)
	defer show(4)
	defer show(5)
	defer show(6)
	defer show(7)
	defer show(8)
	if fail {
		panic("eight")
	}
}

func nine(fail bool) {
	defer func() { println("end", recover() != nil) }()
	defer show(2)
	defer show(3)
	defer show(4)
	defer show(5)
	defer show(6)
	defer show(7)
	defer show(8)
	defer show(9)
	if fail {
		panic("nine")
	}
}

func main() {
	eight(false)
	eight(true)
	nine(false)
	nine(true)
}
