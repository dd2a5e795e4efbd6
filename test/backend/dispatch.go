// Each case of an interpreter has its own indirect jump, and its conditional jump stays a branch.
// RUN: %lowgo emit --stage=asm %s | FileCheck %s --implicit-check-not=cmov
package library

// CHECK-COUNT-5: jmpq *
func Run(code []uint8, x int) int {
	for pc := 0; ; {
		op := code[pc]
		pc++
		switch op {
		case 0:
			return x
		case 1:
			x++
		case 2:
			x *= 7
		case 3:
			x ^= 99
		case 4:
			x >>= 1
		case 5:
			x = -x
		case 6:
			if x != 0 {
				pc = 0
			}
		}
	}
}
