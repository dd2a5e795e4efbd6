package main

import (
	"encoding/binary"
	"syscall"
	"unsafe"
)

// The numbers of Memcheck's client requests.
const (
	makeUndefined = 'M'<<24 | 'C'<<16 + 1
	makeDefined   = 'M'<<24 | 'C'<<16 + 2
)

var (
	arguments [6]uintptr
	request   = assembleRequest()
)

// assembleRequest makes a function of the instructions that valgrind looks for, since lowgo takes no assembly.
func assembleRequest() func() {
	code := binary.LittleEndian.AppendUint64([]byte{0x48, 0xb8}, uint64(uintptr(unsafe.Pointer(&arguments)))) // mov to RAX
	for _, count := range []byte{3, 13, 61, 51} {
		code = append(code, 0x48, 0xc1, 0xc7, count) // rol RDI
	}
	code = append(code, 0x48, 0x87, 0xdb, 0xc3) // xchg RBX with itself, and return
	page, err := syscall.Mmap(-1, 0, len(code), syscall.PROT_READ|syscall.PROT_WRITE|syscall.PROT_EXEC, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	check(err)
	copy(page, code)
	closure := new(&page[0])
	return *(*func())(unsafe.Pointer(&closure))
}

// marked keeps what is marked on the heap, where it does not move.
var marked unsafe.Pointer

func mark[T any](number uintptr, values []T) []T {
	marked = unsafe.Pointer(unsafe.SliceData(values))
	arguments = [6]uintptr{number, uintptr(marked), uintptr(len(values)) * unsafe.Sizeof(values[0])}
	request()
	return values
}

// secret has valgrind report each branch and address that comes to depend on the values.
func secret[T any](values []T) []T { return mark(makeUndefined, values) }

// public undoes that.
func public[T any](values []T) []T { return mark(makeDefined, values) }
