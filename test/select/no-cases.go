// A select without cases parks its goroutine for ever.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR --implicit-check-not=selectgo
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM --implicit-check-not=selectgo
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: not %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject() {
	// WHY: :[[@LINE+3]]:2: block: it has no cases
	// IR: block()
	// LLVM: call void @lowgo_block()
	select {}
}

// OUT: fatal error: all goroutines are asleep - deadlock!
func main() { subject() }
