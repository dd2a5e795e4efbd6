// Calling os.Exit rules out open coding, and skips the deferred calls. Calling it from another function does not.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo emit --stage=lowered --func within %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=llvm --func within %s | FileCheck %s --check-prefix=OPEN-LLVM --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=lowered --func beyond %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo emit --stage=llvm --func beyond %s | FileCheck %s --check-prefix=RECORD-LLVM
// RUN: not %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

import "os"

// OPEN: var deferBits uint8
// OPEN-LLVM: %deferBits = alloca i8
func within() {
	// WHY: :[[@LINE+1]]:2: open-coded:
	defer println("within")
	quit(false)
}

//go:noinline
func quit(now bool) {
	if now {
		os.Exit(1)
	}
}

// RECORD: deferprocStack(
// RECORD: deferreturn(head)
// RECORD-LLVM: @lowgo_deferprocStack(
// RECORD-LLVM: @lowgo_deferreturn(
func beyond() {
	// WHY: :[[@LINE+1]]:2: deferprocStack: the function calls os.Exit, which skips the deferred calls; gc would open-code it
	defer println("beyond")
	os.Exit(3)
}

func main() {
	// OUT: within
	within()
	// OUT-NOT: beyond
	beyond()
}
