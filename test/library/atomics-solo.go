// No atomic update is lost while workers come and go, nor in memory that another process shares.
// RUN: %lowgo build -o %t %s
// RUN: env GOMAXPROCS=4 %t %t.shared 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"
)

const updates = 300_000

var global atomic.Int64

func update(counter *atomic.Int64) {
	for range updates {
		counter.Add(1)
		for old := counter.Load(); !counter.CompareAndSwap(old, old+1); {
			old = counter.Load()
		}
	}
}

func amongWorkers(counter *atomic.Int64) int64 {
	for range 5 {
		time.Sleep(time.Millisecond) // The other workers go idle.
		var group sync.WaitGroup
		for range 3 {
			group.Go(func() { update(counter) })
		}
		group.Wait()
	}
	return counter.Load() / updates
}

func sharedCounter(flags int) *atomic.Int64 {
	file, _ := syscall.Open(os.Args[1], syscall.O_RDWR|flags, 0o600)
	syscall.Ftruncate(file, 8)
	memory, _ := syscall.Mmap(file, 0, 8, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	return (*atomic.Int64)(unsafe.Pointer(&memory[0]))
}

func main() {
	if len(os.Args) > 2 {
		update(sharedCounter(0))
		return
	}
	// CHECK: 30 30
	println(amongWorkers(&global), amongWorkers(new(atomic.Int64)))

	counter := sharedCounter(syscall.O_CREAT | syscall.O_TRUNC)
	child, _ := os.StartProcess(os.Args[0], append(os.Args, "child"), &os.ProcAttr{})
	for range 3 {
		update(counter)
	}
	child.Wait()
	// CHECK-NEXT: 8
	println(counter.Load() / updates)
}
