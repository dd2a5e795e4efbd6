// Callers, Caller and FuncForPC see the calls in the source: inlined ones too, and no wrappers.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

type T struct{ _, _ int }

func (T) Method() { generic(0) }

func generic[E any](E) { report() }

func report() {
	pcs := make([]uintptr, 4)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Println(frame.Function, frame.Line)
	}
	pc, _, line, ok := runtime.Caller(2)
	fmt.Println(runtime.FuncForPC(pc).Name(), line, ok)
}

func main() {
	// CHECK: main.report 19
	// CHECK-NEXT: main.generic[...] 15
	// CHECK-NEXT: main.T.Method 13
	// CHECK-NEXT: main.main [[@LINE+2]]
	// CHECK-NEXT: main.T.Method 13 true
	interface{ Method() }(&T{}).Method()

	// CHECK-NEXT: main.report true
	fmt.Println(runtime.FuncForPC(reflect.ValueOf(report).Pointer()).Name(), runtime.FuncForPC(1) == nil)

	// CHECK-NEXT: goroutine 1 [running]:
	// CHECK-NEXT: main.main()
	buffer := make([]byte, 1000)
	fmt.Printf("%s", buffer[:runtime.Stack(buffer, false)])
}
