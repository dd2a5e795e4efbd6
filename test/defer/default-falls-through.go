// Defers keep their order when a default falls into a later clause.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

// CHECK: second
// CHECK-NEXT: first
func choose(word string) {
	switch word {
	default:
		defer println("first")
		fallthrough
	case "other":
		defer println("second")
	}
}

func main() { choose("any") }
