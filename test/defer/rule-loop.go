// A defer beside a loop is open-coded. One inside it takes a pooled record, and its neighbours frame records.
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
	for i := range 2 {
		print(i)
	}
	// WHY: :[[@LINE+1]]:2: open-coded:
	defer print("a")
}

// RECORD: deferprocStack(
// RECORD: deferproc(
// RECORD: deferreturn(head)
// RECORD-LLVM: @lowgo_deferprocStack(
// RECORD-LLVM: @lowgo_deferproc(
// RECORD-LLVM: @lowgo_deferreturn(
func beyond() {
	// WHY: :[[@LINE+1]]:2: deferprocStack: it must keep its order with a defer that is in a loop
	defer print("a")
	for i := range 2 {
		// WHY: :[[@LINE+2]]:3: deferproc: it is in a loop
		// WHY: :[[@LINE-2]]:2: note:
		defer print(i)
	}
}

func main() {
	// OUT: 01a
	within()
	println()
	// OUT-NEXT: 10a
	beyond()
}
