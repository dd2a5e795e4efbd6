// The traceback of a write to a nil map starts at the program's line, for each kind of key.
// RUN: %lowgo build -o %t %s
// RUN: (%t; true) 2>&1 | FileCheck %s --implicit-check-not=maps.
// RUN: %lowgo build -O0 -o %t %s
// RUN: (%t; true) 2>&1 | FileCheck %s --implicit-check-not=maps.
package main

// CHECK:         panic: assignment to entry in nil map
// CHECK-COUNT-4: main.assign[...](

func assign[K comparable](m map[K]int) {
	var key K
	m[key] = 1
}

func main() {
	defer assign[int32](nil)
	defer assign[int64](nil)
	defer assign[string](nil)
	assign[[3]int](nil)
}
