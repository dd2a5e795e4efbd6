// A panic inside a pulled iterator reaches the caller of next, after the iterator's own deferred calls.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

import (
	"fmt"
	"iter"
)

func main() {
	next, stop := iter.Pull(func(yield func(int) bool) {
		defer fmt.Println("iterator cleanup")
		yield(1)
		panic("broken source")
	})
	defer stop()
	fmt.Println(next())
	func() {
		defer func() { fmt.Println("caller recovered:", recover()) }()
		next()
	}()
	fmt.Println(next())
}
