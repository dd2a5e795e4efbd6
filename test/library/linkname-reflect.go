// Encoders such as json-iterator walk maps and grow slices through gc's private functions.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "unsafe"

type pair struct{ typ, data unsafe.Pointer }

type iterator struct {
	key     *string
	element *int
	_       [10]unsafe.Pointer
}

//go:linkname mapiterinit reflect.mapiterinit
func mapiterinit(typ, m unsafe.Pointer, it *iterator)

//go:linkname mapiternext runtime.mapiternext
func mapiternext(it *iterator)

//go:linkname mapiterelem reflect.mapiterelem
func mapiterelem(it *iterator) *int

//go:linkname growslice runtime.growslice
func growslice(data *int, newLength, capacity, added int, typ unsafe.Pointer) []int

//go:linkname typedslicecopy runtime.typedslicecopy
func typedslicecopy(typ unsafe.Pointer, to *int, toLength int, from *int, fromLength int) int

//go:linkname newarray runtime.newarray
func newarray(typ unsafe.Pointer, length int) *[4]int

func unpack(value any) pair { return *(*pair)(unsafe.Pointer(&value)) }

var table = map[string]int{"a": 1, "bb": 20, "ccc": 300}

func main() {
	var it iterator
	letters, sum := 0, 0
	for mapiterinit(unpack(table).typ, unpack(table).data, &it); it.key != nil; mapiternext(&it) {
		letters += len(*it.key)
		sum += *it.element + *mapiterelem(&it)
	}
	println(letters, sum) // CHECK: 6 642

	intType := unpack(0).typ
	grown := growslice(&[]int{7, 8}[0], 3, 2, 1, intType)
	array := newarray(intType, 4)
	copied := typedslicecopy(intType, &array[0], 4, &grown[0], 2)
	println(len(grown), cap(grown) >= 3, copied, array[1], array[2]) // CHECK: 3 true 2 8 0
}
