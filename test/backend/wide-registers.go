// The goroutine switch saves no vector or mask register, so nothing may stay in one across it. Few machines could
// run this code, so it is only read.
// RUN: %lowgo emit --stage=optimized --cpu x86-64-v4 %s | FileCheck %s --check-prefix=IR
// IR: jmp lowgo_switchContext{{.*}}~{xmm0},{{.*}}~{xmm16},{{.*}}~{xmm31},~{k0},{{.*}}~{k7},~{r16},{{.*}}~{r31}
//
// RUN: %lowgo emit --stage=asm --cpu x86-64-v4 %s | FileCheck %s
package main

// With one value, nothing but the switch makes LLVM look beyond xmm15.
// CHECK-LABEL: main.sum:
// CHECK-NOT: {{[xyz]mm(1[6-9]|[23][0-9])}}
// CHECK: jmp lowgo_switchContext
// CHECK-NOT: {{[xyz]mm(1[6-9]|[23][0-9])}}
// CHECK: .size main.sum
//
//go:noinline
func sum(values chan float64, total float64) float64 {
	for {
		if total += <-values; total > 100 {
			return total
		}
	}
}

func main() { println(sum(make(chan float64), 1)) }
