// A function with a vectorised loop has a twin for AVX2, which a traceback cannot tell from it.
// RUN: %lowgo emit --stage=asm %s | FileCheck %s --check-prefix=ASM --implicit-check-not=vfmadd
// RUN: %lowgo emit --stage=asm --cpu x86-64-v3 %s | not grep -F ..avx2
// RUN: not %lowgo run %s 2>&1 | FileCheck %s
package main

// ASM-LABEL: main.scale:
// ASM-NOT: ymm
// ASM: jmp main.scale..avx2
// ASM-LABEL: main.scale..avx2:
// ASM: vmulpd {{.*}}ymm
//
//go:noinline
func scale(to, from []float64, factor float64) {
	for i := range to {
		to[i] += factor * from[i]
	}
}

func main() {
	println(scale) // Or LLVM would specialise it for these calls.
	values := make([]float64, 100)
	values[77] = 2
	scale(values, values, 3)
	// CHECK: 8
	println(int(values[77]))
	// CHECK: index out of range [50] with length 50
	// CHECK: main.scale(
	// CHECK-NEXT: wide-vectors.go:16
	// CHECK-NEXT: main.main(
	scale(values, values[:50], 3)
}
