// Returns times defers may be 15, and not 16.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo emit --stage=lowered --func within %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=llvm --func within %s | FileCheck %s --check-prefix=OPEN-LLVM --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=lowered --func beyond %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo emit --stage=llvm --func beyond %s | FileCheck %s --check-prefix=RECORD-LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

// OPEN: var deferBits uint8
// OPEN-LLVM: %deferBits = alloca i8
func within(n int) int {
	// WHY: :[[@LINE+1]]:2: open-coded: no defer is in a loop, and 5 returns x 3 defers = 15, within 15
	defer print(1)
	defer print(2)
	defer print(3)
	if n == 1 {
		return 10
	}
	if n == 2 {
		return 20
	}
	if n == 3 {
		return 30
	}
	if n == 4 {
		return 40
	}
	return 0
}

// RECORD: deferprocStack(
// RECORD: deferreturn(head)
// RECORD-LLVM: @lowgo_deferprocStack(
// RECORD-LLVM: @lowgo_deferreturn(
func beyond(n int) int {
	// WHY: :[[@LINE+1]]:2: deferprocStack: 4 returns x 4 defers = 16, over 15
	defer print(1)
	defer print(2)
	defer print(3)
	defer print(4)
	if n == 1 {
		return 10
	}
	if n == 2 {
		return 20
	}
	if n == 3 {
		return 30
	}
	return 0
}

func main() {
	// OUT: 32120
	println(within(2))
	// OUT-NEXT: 432130
	println(beyond(3))
}
