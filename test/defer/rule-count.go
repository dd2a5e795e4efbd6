// Eight defers are open-coded, and nine are not.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo emit --stage=lowered --func within %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=llvm --func within %s | FileCheck %s --check-prefix=OPEN-LLVM --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=lowered --func beyond %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo emit --stage=llvm --func beyond %s | FileCheck %s --check-prefix=RECORD-LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

// OPEN: var deferBits uint8
// OPEN-LLVM: %deferBits = alloca i8
func within() {
	// WHY: :[[@LINE+1]]:2: open-coded:
	defer print(1)
	defer print(2)
	defer print(3)
	defer print(4)
	defer print(5)
	defer print(6)
	defer print(7)
	defer print(8)
}

// RECORD: deferprocStack(
// RECORD: deferreturn(head)
// RECORD-LLVM: @lowgo_deferprocStack(
// RECORD-LLVM: @lowgo_deferreturn(
func beyond() {
	// WHY: :[[@LINE+1]]:2: deferprocStack: the function has 9 defers, and deferBits has 8 bits
	defer print(1)
	defer print(2)
	defer print(3)
	defer print(4)
	defer print(5)
	defer print(6)
	defer print(7)
	defer print(8)
	defer print(9)
}

func main() {
	// OUT: 87654321
	within()
	println()
	// OUT-NEXT: 987654321
	beyond()
}
