// A result whose address stays in the function allows open coding, and one on the heap does not.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo emit --stage=lowered --func within %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=llvm --func within %s | FileCheck %s --check-prefix=OPEN-LLVM --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=lowered --func beyond %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo emit --stage=llvm --func beyond %s | FileCheck %s --check-prefix=RECORD-LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

// OPEN: var deferBits uint8
// OPEN-LLVM: %deferBits = alloca i8
func within() (n int) {
	p := &n
	// WHY: :[[@LINE+1]]:2: open-coded:
	defer func() { *p++ }()
	return 1
}

var kept *int

// RECORD: deferprocStack(
// RECORD: deferreturn(head)
// RECORD-LLVM: @lowgo_deferprocStack(
// RECORD-LLVM: @lowgo_deferreturn(
func beyond() (n int) {
	kept = &n
	// WHY: :[[@LINE+2]]:2: deferprocStack: the result n moved to the heap, since it is stored in a package variable
	// WHY: :[[@LINE-2]]:7: note:
	defer func() { *kept++ }()
	return 1
}

func main() {
	// OUT: 2 2
	println(within(), beyond())
}
