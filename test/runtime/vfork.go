// A child that shares its parent's memory is never preempted, or it would run the parent's goroutines.
// Before a program's first command, package os makes such a child without telling the runtime.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"runtime"
	"sync/atomic"
	"syscall"
	_ "unsafe"
)

//go:linkname makeChild os.checkClonePidfd
func makeChild() error

func main() {
	runtime.GOMAXPROCS(1)
	parent, inChild := syscall.Getpid(), 0
	var isOver atomic.Bool
	ended := make(chan struct{})
	go func() {
		for !isOver.Load() {
			makeChild()
		}
		close(ended)
	}()
	for range 20 {
		runtime.Gosched()
		if syscall.Getpid() != parent {
			inChild++
		}
	}
	isOver.Store(true)
	<-ended
	// CHECK: 0 turns in a child
	println(inChild, "turns in a child")
}
