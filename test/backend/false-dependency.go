// A conversion at the start of a function must not wait for what its caller left in the register.
// RUN: %lowgo emit --stage=asm --func half %s | FileCheck %s
package main

// CHECK: xorps [[REGISTER:%?xmm[0-9]+]], [[REGISTER]]
// CHECK-NEXT: cvtsi2sd
func half(n int) float64 { return float64(n) / 2 }

func main() {}
