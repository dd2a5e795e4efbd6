// sort.Slice moves whole elements, whatever their size.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "sort"

func sorts[Rest comparable](restOf func(key byte) Rest) bool {
	type element struct {
		key  byte
		rest Rest
	}
	elements := make([]element, 256)
	for i := range elements {
		key := byte(i * 37)
		elements[i] = element{key, restOf(key)}
	}
	sort.Slice(elements, func(i, j int) bool { return elements[i].key < elements[j].key })
	for i, found := range elements {
		if found != (element{byte(i), restOf(byte(i))}) {
			return false
		}
	}
	return true
}

func main() {
	// CHECK: true true true true true true true
	println(sorts(func(key byte) [2]byte { return [2]byte{1: key} }),
		sorts(func(key byte) uint16 { return uint16(key) << 8 }),
		sorts(func(key byte) int32 { return int32(key) << 20 }),
		sorts(func(key byte) int { return int(key) << 50 }),
		sorts(func(key byte) string { return string(rune(key)) }),
		sorts(func(key byte) [3]int { return [3]int{2: int(key)} }),
		sorts(func(key byte) [9]int { return [9]int{8: int(key)} }))
}
