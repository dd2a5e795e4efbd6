// A variable is initialised after those that it mentions, also through functions, and otherwise in order.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

var (
	a    = show("a", even(2))
	b, c = pair()
	d    = show("d", 0)
	_    = show("blank", c)
)

func even(n int) int {
	if n == 0 {
		return d
	}
	return odd(n - 1)
}
func odd(n int) int               { return even(n - 1) }
func pair() (int, int)            { return show("pair", 0), 0 }
func show(name string, n int) int { print(name, " "); return n }

func main() { println("main") } // CHECK: pair d a blank main
