// Under SetPanicOnFault a fault panics where no deferred call can be lost, and is fatal elsewhere.
// RUN: not %lowgo run %s 2>&1 | FileCheck %s
package main

import (
	"fmt"
	"runtime/debug"
	"syscall"
	"unsafe"
)

var page, _ = syscall.Mmap(-1, 0, 4096, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)

var accesses = []func(){
	// CHECK: recovered at offset 5
	func() { page[5] = 1 },
	// CHECK-NEXT: recovered at offset 7
	func() { fmt.Println(page[7]) },
	// CHECK-NEXT: unexpected fault address
	// CHECK-NEXT: fatal error: fault
	func() {
		defer fmt.Println("this would be skipped")
		page[9] = 1
	},
}

func try(access func()) {
	defer func() {
		address := recover().(interface{ Addr() uintptr }).Addr()
		fmt.Println("recovered at offset", address-uintptr(unsafe.Pointer(&page[0])))
	}()
	access()
}

func main() {
	debug.SetPanicOnFault(true)
	for _, access := range accesses {
		try(access)
	}
}
