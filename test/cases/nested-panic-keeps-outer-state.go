// A panic raised and recovered inside a deferred call leaves the outer panic and its pending defers intact.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func contained(tag string) {
	defer func() { println(tag, "recovered", recover().(string)) }()
	defer func() { panic(tag + "-2") }()
	panic(tag + "-1")
}

func body() {
	defer println("third")
	defer contained("b")
	defer println("second")
	defer func() { contained("a") }()
	defer println("first")
	panic("outer")
}

func main() {
	for i := 0; i < 2; i++ {
		func() {
			defer func() { println("finally", recover().(string), recover() == nil) }()
			body()
		}()
	}
}
