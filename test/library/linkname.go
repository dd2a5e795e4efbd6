// Programs can link to the private functions that gc's runtime keeps open for popular modules.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "unsafe"

//go:linkname fastrandn runtime.fastrandn
func fastrandn(n uint32) uint32

//go:linkname strhash runtime.strhash
func strhash(text unsafe.Pointer, seed uintptr) uintptr

//go:linkname memhash runtime.memhash
func memhash(data unsafe.Pointer, seed, size uintptr) uintptr

//go:linkname memmove runtime.memmove
func memmove(to, from unsafe.Pointer, size uintptr)

func main() {
	text, bytes := "abc", make([]byte, 3)
	memmove(unsafe.Pointer(&bytes[0]), unsafe.Pointer(unsafe.StringData(text)), 3)
	// CHECK: abc true true
	println(string(bytes), fastrandn(10) < 10, strhash(unsafe.Pointer(&text), 1) == memhash(unsafe.Pointer(&bytes[0]), 1, 3))
}
