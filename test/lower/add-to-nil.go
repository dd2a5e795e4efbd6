// unsafe.Add on nil makes a pointer of an address.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "unsafe"

var cell = 1

//go:noinline
func double(address uintptr) { *(*int)(unsafe.Add(nil, address)) *= 2 }

func main() {
	double(uintptr(unsafe.Pointer(&cell)))
	// CHECK: 2
	println(cell)
}
