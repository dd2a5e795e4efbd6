// An argument too large for a frame is copied on the heap.
// RUN: %lowgo emit --stage=llvm --func main %s | FileCheck %s --check-prefix=LLVM --implicit-check-not='alloca [104857600'
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

var image [100 << 20]byte

//go:noinline
func changed(copy [len(image)]byte) byte {
	copy[7]++
	return copy[7]
}

func main() {
	// LLVM: @lowgo_newobject(i64 104857600
	// CHECK: 1 0
	println(changed(image), image[7])
}
