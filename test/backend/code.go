// What LLVM would do to C, and must not do to Go.
// RUN: %lowgo emit --stage=asm --cpu x86-64-v3 %s | FileCheck %s --implicit-check-not=vfmadd --implicit-check-not=.cfi_
package library

// CHECK-LABEL: {{^.*}}MultiplyAdd{{"?}}:
// CHECK: vmulsd
// CHECK: vaddsd
func MultiplyAdd(a, b, c float64) float64 { return a*b + c }

// A tail call would drop this frame from tracebacks.
// CHECK-LABEL: {{^.*}}Forward{{"?}}:
// CHECK: cmpq %fs:112, %rsp
// CHECK: callq *
func Forward(f func()) { f() }
