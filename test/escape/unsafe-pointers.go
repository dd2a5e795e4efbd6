// By the rules of unsafe.Pointer, some integers are pointers. What they point to outlives its frame, and survives
// collections.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --implicit-check-not=wrong
// RUN: %lowgo run -N %s 2>&1 | FileCheck %s --implicit-check-not=wrong
// CHECK: done
package main

import (
	"reflect"
	"runtime"
	"unique"
	"unsafe"
)

//go:noinline
func zero() uintptr { return 0 }

// Rule 3: arithmetic in one expression, even around a call.
func arithmetic(n int) *int { return (*int)(unsafe.Pointer(uintptr(unsafe.Pointer(&n)) + zero())) }

// Rule 5.
func fromReflect(n int) *int { return (*int)(unsafe.Pointer(reflect.ValueOf(&n).Pointer())) }
func fromAddress(n int) *int { return (*int)(unsafe.Pointer(reflect.ValueOf(&n).Elem().UnsafeAddr())) }

// Rule 6.
func header(s *[]int) *reflect.SliceHeader { return (*reflect.SliceHeader)(unsafe.Pointer(s)) }

func written(n int) *int {
	s := make([]int, 1)
	header(&s).Data = uintptr(unsafe.Pointer(&n))
	return &s[0]
}

func writtenWithOthers(n int) *int {
	var s []int
	h := header(&s)
	h.Data, h.Len, h.Cap = uintptr(unsafe.Pointer(&n))+zero(), 1, 1
	return &s[0]
}

// This and readFromCopy go beyond the rule, and beyond gc.
func writtenWhole(n int) *int {
	var s []int
	*header(&s) = reflect.SliceHeader{Data: uintptr(unsafe.Pointer(&n)), Len: 1, Cap: 1}
	return &s[0]
}

func read(n int) *int {
	s := []int{0, n}
	return (*int)(unsafe.Pointer(header(&s).Data + 8))
}

func readFromCopy(n int) *int {
	s := []int{n}
	h := *header(&s)
	return (*int)(unsafe.Pointer(h.Data))
}

func fromHeaderToHeader(n int) *int {
	var s []int
	text := unsafe.String((*byte)(unsafe.Pointer(&n)), 8)
	to := header(&s)
	to.Data, to.Len, to.Cap = (*reflect.StringHeader)(unsafe.Pointer(&text)).Data, 1, 1
	return &s[0]
}

var kept unsafe.Pointer

//go:uintptrescapes
func keep(address, _ uintptr) { kept = *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

//go:uintptrescapes
func keepFirst(addresses ...uintptr) { kept = *(*unsafe.Pointer)(unsafe.Pointer(&addresses[0])) }

func declaredToEscape(n int) *int {
	keep(uintptr(unsafe.Pointer(&n)), zero())
	return (*int)(kept)
}

func declaredToEscapeInList(n int) *int {
	keepFirst(uintptr(unsafe.Pointer(&n)), zero())
	return (*int)(kept)
}

var handed = make(chan *int, 1)

func hand(address uintptr) { handed <- *(**int)(unsafe.Pointer(&address)) }

// Rule 4, as in `go syscall.Syscall(...)`.
func givenToGoroutine(n int) *int {
	go hand(uintptr(unsafe.Pointer(&n)))
	return <-handed
}

func copiedByReflect(n int) *int {
	to := make([]*int, 1)
	reflect.Copy(reflect.ValueOf(to), reflect.ValueOf([]*int{&n}))
	return to[0]
}

func interned(n int) *int { return unique.Make(&n).Value() }

func internedInStruct(n int) *int {
	type pair struct {
		name   string
		values [1]any
	}
	return unique.Make(pair{"n", [1]any{&n}}).Value().values[0].(*int)
}

var isFinalized = make(chan bool, 1)

// A function without a body counts as a system call.
//
//go:linkname survives main.collect
func survives(address uintptr) bool

//go:linkname collect
func collect(uintptr) bool {
	for range 3 {
		runtime.GC()
		runtime.Gosched()
	}
	return len(isFinalized) == 0
}

//go:noinline
func watched() unsafe.Pointer {
	object := new([64]byte)
	runtime.SetFinalizer(object, func(*[64]byte) { isFinalized <- true })
	return unsafe.Pointer(object)
}

func main() {
	for index, pointerTo := range []func(int) *int{
		arithmetic, fromReflect, fromAddress, written, writtenWithOthers, writtenWhole, read, readFromCopy,
		fromHeaderToHeader, declaredToEscape, declaredToEscapeInList, givenToGoroutine, interned, internedInStruct,
		copiedByReflect,
	} {
		first, second := pointerTo(1001), pointerTo(1002)
		runtime.GC()
		if *first != 1001 || *second != 1002 {
			println("wrong:", index)
		}
	}
	if !survives(uintptr(watched())) {
		println("wrong: freed during the call")
	}
	println("done")
}
