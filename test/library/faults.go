// Under SetPanicOnFault a fault is a panic: in the function that defers, in its callees, and in the runtime's routines.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --implicit-check-not=wrong
// RUN: %lowgo run -O0 %s 2>&1 | FileCheck %s --implicit-check-not=wrong
// RUN: env LOWGO_STACKSTRESS=1 %lowgo run %s 2>&1 | FileCheck %s --implicit-check-not=wrong
// CHECK: done
//
// Without it a fault ends the program.
// RUN: not %lowgo run %s off 2>&1 | FileCheck %s --check-prefix=OFF
// OFF: unexpected fault address
package main

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"runtime/debug"
	"syscall"
	"unsafe"
)

const size = 8192

var (
	pages, _ = syscall.Mmap(-1, 0, size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	other    = make([]byte, size)
	number   int
	text     string
	table    = map[string]int{"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6, "g": 7, "h": 8, "i": 9}
)

func count(condition bool) {
	if condition {
		number++
	}
}

var accesses = []func(mapped []byte){
	func(mapped []byte) { mapped[0] = 1 },
	func(mapped []byte) { number = int(mapped[len(mapped)-1]) },
	func(mapped []byte) { number = int(binary.BigEndian.Uint64(mapped[:8])) },
	func(mapped []byte) { copy(other, mapped) },
	func(mapped []byte) { copy(mapped, other) },
	func(mapped []byte) { clear(mapped) },
	func(mapped []byte) { other = append(other[:0:0], mapped...) },
	func(mapped []byte) { text = string(mapped) },
	func(mapped []byte) { *(*[1000]byte)(other) = [1000]byte(mapped[:1000]) },
	func(mapped []byte) { count(*(*[1000]byte)(other) == *(*[1000]byte)(mapped[:1000])) },
	func(mapped []byte) { count(bytes.Equal(mapped, other[:len(mapped)])) },
	func(mapped []byte) { number = bytes.Compare(mapped, other) },
	func(mapped []byte) { number = bytes.IndexByte(mapped, 1) },
	func(mapped []byte) { number = bytes.Index(mapped[:len(mapped)+2], []byte("abc")) },
	func(mapped []byte) { number = table[string(mapped)] },
	func(mapped []byte) { number = int(crc32.ChecksumIEEE(mapped)) },
	func(mapped []byte) { new(bytes.Buffer).Write(mapped) },
}

func isInPages(recovered any) bool {
	fault, ok := recovered.(interface{ Addr() uintptr })
	return ok && fault.Addr()-uintptr(unsafe.Pointer(&pages[0])) < size
}

func inCallee(access func([]byte), length int) (hasFaulted bool) {
	defer func() { hasFaulted = isInPages(recover()) }()
	access(pages[:length])
	return false
}

// The deferred calls that have been reached run, and see just the stores that came before the fault.
func inOwnBody(mapped []byte) (steps int) {
	defer func() {
		if isInPages(recover()) {
			steps += 100
		}
	}()
	steps++
	defer func() { steps += 10 }()
	number = int(mapped[3])
	steps++
	defer func() { steps += 1000 }()
	return steps
}

type reader struct {
	data        []byte
	offset, sum int
}

func (r *reader) readAll() {
	for r.offset < len(r.data) {
		r.sum += int(r.data[r.offset])
		r.offset++
	}
}

// A callee's stores are in order too.
func offsetOfFault() (offset int) {
	r := &reader{}
	r.data, _ = syscall.Mmap(-1, 0, size, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	syscall.Mprotect(r.data[size/2:], syscall.PROT_NONE)
	defer func() {
		recover()
		offset = r.offset
	}()
	r.readAll()
	return -1
}

//go:noinline
func opaque(n int) int { return n }

// It holds values in all the saved registers while its callee recovers.
func tryAll(length int) {
	a, b, c, d, e := opaque(1), opaque(2), opaque(3), opaque(4), opaque(5)
	for index, access := range accesses {
		if !inCallee(access, length) || opaque(a)+opaque(b)*opaque(c)+opaque(d)*opaque(e) != 27 {
			println("wrong:", index, length)
		}
	}
}

func main() {
	debug.SetPanicOnFault(len(os.Args) == 1)
	for _, length := range []int{1, 3, 8, 20, 40, 100, 300, 5000} {
		tryAll(length)
	}
	if steps := inOwnBody(pages); steps != 111 {
		println("wrong steps:", steps)
	}
	if offset := offsetOfFault(); offset != size/2 {
		println("wrong offset:", offset)
	}
	println("done")
}
