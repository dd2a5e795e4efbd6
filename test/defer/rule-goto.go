// A label makes a loop only if a later goto targets it, and then even past the end of its bare block.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo emit --stage=lowered --func within %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=llvm --func within %s | FileCheck %s --check-prefix=OPEN-LLVM --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=lowered --func beyond %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo emit --stage=llvm --func beyond %s | FileCheck %s --check-prefix=RECORD-LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

// OPEN: var deferBits uint8
// OPEN-LLVM: %deferBits = alloca i8
func within(skip bool) {
	if skip {
		goto later
	}
	print("a")
later:
	// WHY: :[[@LINE+1]]:2: open-coded:
	defer print("b")
}

// RECORD: deferproc(
// RECORD: deferreturn(head)
// RECORD-LLVM: @lowgo_deferproc(
// RECORD-LLVM: @lowgo_deferreturn(
func beyond() {
	n := 0
	{
	again:
		if n++; n < 3 {
			goto again
		}
	}
	// WHY: :[[@LINE+1]]:2: deferproc: it is in a loop
	defer print(n)
}

func main() {
	// OUT: b
	within(true)
	println()
	// OUT-NEXT: 3
	beyond()
}
