// A panic runs only those deferred calls whose defer statement was executed before it.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func step(a, b bool, at int) {
	if a {
		defer print("A ")
	}
	if at == 1 {
		panic(1)
	}
	if b {
		defer print("B ")
	} else {
		defer print("notB ")
	}
	if at == 2 {
		panic(2)
	}
	defer print("C ")
}

func main() {
	for i := 0; i < 12; i++ {
		func() {
			defer func() {
				v, _ := recover().(int)
				println("panic", v)
			}()
			step(i&1 != 0, i&2 != 0, i/4)
		}()
	}
}
