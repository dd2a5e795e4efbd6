// A select with only a default is that body alone.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR --implicit-check-not='select{{go|nb}}'
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM --implicit-check-not='select{{go|nb}}'
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject() {
	// WHY: :[[@LINE+1]]:2: none: it has only a default
	select {
	default:
		// IR: printstring("ran")
		// LLVM: @lowgo_printstring
		// OUT: ran
		println("ran")
	}
}

func main() { subject() }
