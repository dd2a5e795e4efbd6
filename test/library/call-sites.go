// A call has one program counter, whichever call its inlined callee is making. Some libraries tag stacks so.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "runtime"

func either(first bool, a, b func() uintptr) uintptr {
	if first {
		return a()
	}
	return b()
}

//go:noinline
func marked(first bool, a, b func() uintptr) uintptr { return either(first, a, b) }

//go:noinline
func callerOfCaller() uintptr {
	var counters [1]uintptr
	runtime.Callers(3, counters[:])
	return counters[0]
}

//go:noinline
func another() uintptr {
	var counters [1]uintptr
	runtime.Callers(3, counters[:])
	return counters[0]
}

var use = marked

func main() {
	first, second := use(true, callerOfCaller, another), use(false, callerOfCaller, another)
	frame, _ := runtime.CallersFrames([]uintptr{first}).Next()
	println(first == second, frame.Function, frame.Line, runtime.FuncForPC(first-1).Name()) // CHECK: true main.marked 15 main.marked

	// Some libraries take a frame's PC for a return address, and step back once more.
	println(runtime.FuncForPC(frame.PC - 1).Name()) // CHECK-NEXT: main.marked
}
