// What a goroutine does to its locked thread reaches no other thread, whether it waits or ends there.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"runtime"
	"syscall"
	"unsafe"
)

// A new thread inherits its name, as it does namespaces and the rest.
type threadName [16]byte

var changed = threadName{'x'}

func control(operation uintptr, name *threadName) {
	syscall.RawSyscall(syscall.SYS_PRCTL, operation, uintptr(unsafe.Pointer(name)), 0)
}

// occupyThread keeps its thread, so that the next one needs a new one.
func occupyThread(names chan threadName) {
	runtime.LockOSThread()
	var name threadName
	control(syscall.PR_GET_NAME, &name)
	names <- name
	select {}
}

func changeThread(names chan threadName, waits bool) {
	runtime.LockOSThread()
	control(syscall.PR_SET_NAME, &changed)
	go occupyThread(names)
	if waits {
		select {}
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	names, inherited := make(chan threadName), 0
	for round := range 20 {
		go changeThread(names, round%2 == 0)
		if <-names == changed {
			inherited++
		}
	}
	// CHECK: 0 inherited
	println(inherited, "inherited")
}
