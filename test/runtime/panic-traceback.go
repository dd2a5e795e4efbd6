// An unrecovered panic shows the frames that it has unwound, through inlining and across a second panic.
// RUN: %lowgo build -o %t %s
// RUN: (%t; echo "status $?") 2>&1 | FileCheck %s
// RUN: %lowgo build -O0 -o %t %s
// RUN: (%t; echo "status $?") 2>&1 | FileCheck %s
// RUN: (GOTRACEBACK=none %t; true) 2>&1 | FileCheck %s --check-prefix=NONE
package main

// CHECK:      panic: first [recovered]
// CHECK-NEXT: panic: second
// CHECK-EMPTY:
// CHECK-NEXT: goroutine {{[0-9]+}} [running]:
// NONE:       panic: second
// NONE-NOT:   goroutine

func replace() {
	recover()
	// CHECK-NEXT: main.replace(
	// CHECK-NEXT: panic-traceback.go:[[@LINE+1]]
	panic("second")
}

// CHECK-NEXT: panic(
// CHECK-NEXT: runtime

func fail() {
	// CHECK-NEXT: main.fail(
	// CHECK-NEXT: panic-traceback.go:[[@LINE+1]]
	panic("first")
}

func guarded() {
	defer replace()
	// CHECK-NEXT: main.guarded(
	// CHECK-NEXT: panic-traceback.go:[[@LINE+1]]
	fail()
}

func main() {
	// CHECK-NEXT: created by main.main in goroutine 1
	// CHECK-NEXT: panic-traceback.go:[[@LINE+1]]
	go guarded()
	select {}
}

// CHECK-NEXT: status 2
