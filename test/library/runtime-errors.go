// Run-time errors have gc's messages, and are runtime.Errors.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"runtime"
	"unsafe"
)

func try(f func()) {
	defer func() { fmt.Println(recover().(runtime.Error)) }()
	f()
}

type T struct{}

func (T) String() string { return "" }

func main() {
	s, three, minus, huge := make([]int, 2, 4), 3, -1, uint(1<<63)
	var empty any
	// CHECK: runtime error: index out of range [3] with length 2
	try(func() { _ = s[three] })
	// CHECK-NEXT: runtime error: index out of range [-1]
	try(func() { _ = s[minus] })
	// CHECK-NEXT: runtime error: slice bounds out of range [:9223372036854775808] with capacity 4
	try(func() { _ = s[:huge] })
	// CHECK-NEXT: runtime error: slice bounds out of range [3:2]
	try(func() { _ = s[three:] })
	// CHECK-NEXT: runtime error: slice bounds out of range [-1::]
	try(func() { _ = s[minus:1:2] })
	// CHECK-NEXT: runtime error: cannot convert slice with length 2 to array or pointer to array with length 3
	try(func() { _ = [3]int(s) })
	// CHECK-NEXT: interface conversion: interface {} is nil, not int
	try(func() { _ = empty.(int) })
	// CHECK-NEXT: interface conversion: interface {} is main.T, not int
	try(func() { empty = T{}; _ = empty.(int) })
	// CHECK-NEXT: interface conversion: main.T is not error: missing method Error
	try(func() { _ = empty.(error) })
	// CHECK-NEXT: interface conversion: interface {} is main.T, not main.T (types from different scopes)
	try(func() { type T struct{}; _ = empty.(T) })
	// CHECK-NEXT: value method main.T.String called using nil *T pointer
	try(func() { empty = (*T)(nil); _ = empty.(fmt.Stringer).String() })
	// CHECK-NEXT: runtime error: comparing uncomparable type []int
	try(func() { empty = s; _ = empty == any(s) })
	// CHECK-NEXT: runtime error: hash of unhashable type []int
	try(func() { map[any]int{}[empty] = 1 })
	// CHECK-NEXT: assignment to entry in nil map
	try(func() { map[int]int(nil)[0] = 1 })
	// CHECK-NEXT: runtime error: unsafe.Slice: ptr is nil and len is not zero
	try(func() { _ = unsafe.Slice((*int)(nil), three) })
	// CHECK-NEXT: panic called with nil argument
	try(func() { panic(nil) })
}
