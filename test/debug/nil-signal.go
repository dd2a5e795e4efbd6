// The report of a nil dereference has gc's line about the signal.
// RUN: %lowgo build -o %t %s && not %t 2>&1 | FileCheck %s
// CHECK: panic: runtime error: invalid memory address or nil pointer dereference
// CHECK-NEXT: [signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x{{[0-9a-f]+}}]
// CHECK-EMPTY:
// CHECK-NEXT: goroutine 1 [running]:
package main

var pointer *int

func main() { println(*pointer) }
