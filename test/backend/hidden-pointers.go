// A pointer to an array's last element keeps the array, however it was chosen. LLVM would hold only the end.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --implicit-check-not=freed
// RUN: %lowgo build -o %t %s && env LOWGO_GCSTRESS=1 %t 2>&1 | FileCheck %s --implicit-check-not=freed
// CHECK: done
package main

import (
	"runtime"
	"unsafe"
)

var litter [][]int

//go:noinline
func filled(value int) []int {
	values := make([]int, 64)
	for i := range values {
		values[i] = value
	}
	return values
}

//go:noinline
func collect() {
	runtime.GC()
	for range 200 {
		litter = append(litter, filled(-1))
	}
}

func lastOf(values []int) *int { return &values[len(values)-1] }

var shapes = []func(a, b []int, k int) int{
	func(a, b []int, k int) int {
		var p *int
		if k == 0 {
			p = lastOf(a)
		} else if len(b) > 0 {
			p = lastOf(b)
		} else {
			return 0
		}
		collect()
		return *p
	},
	func(a, b []int, k int) int {
		p, q := lastOf(a), lastOf(b)
		if k == 0 {
			p = q
		}
		collect()
		return *p
	},
	func(a, b []int, k int) int {
		p := lastOf(a)
		for range k + 1 {
			collect()
			*p |= 1
			p = lastOf(b)
		}
		collect()
		return *p
	},
	func(a, b []int, k int) (result int) {
		p := lastOf(a)
		if k == 0 {
			p = lastOf(b)
		}
		defer func() { recover(); result = *p }()
		collect()
		panic(k)
	},
	func(a, _ []int, k int) int {
		p := (*int)(unsafe.Pointer(uintptr(unsafe.Pointer(&a[0])) + uintptr(len(a))*8 - uintptr(k+1)*8))
		collect()
		return *p
	},
	func(a, _ []int, _ int) int {
		all := 1
		for i := len(a); i > 60; i-- {
			collect()
			all |= a[i-1]
		}
		return all
	},
}

//go:noinline
func newKey() *int { return &filled(1)[0] }

// The map's code gets such a key as a number, and allocates before it stores that.
func keyOfNewMap() (sum int) {
	keys := map[*int]bool{}
	keys[newKey()] = true
	collect()
	for key := range keys {
		sum += *key
	}
	return sum
}

func main() {
	if keyOfNewMap() != 1 {
		println("freed as a key")
	}
	for index, shape := range shapes {
		for k := range 2 {
			if shape(filled(1), filled(1), k) != 1 {
				println("freed in shape", index)
			}
		}
	}
	println("done")
}
