// Without optimisation nothing is open-coded.
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=ON
// RUN: %lowgo explain -O0 %s | FileCheck %s --check-prefix=OFF
// RUN: %lowgo emit --stage=lowered %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=llvm %s | FileCheck %s --check-prefix=OPEN --implicit-check-not=deferproc
// RUN: %lowgo emit --stage=lowered -O0 %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo emit --stage=llvm -N %s | FileCheck %s --check-prefix=RECORD --implicit-check-not=deferBits
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
// RUN: %lowgo run -O0 %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

// OPEN: deferBits
// RECORD: deferprocStack(
func main() {
	// ON: :[[@LINE+2]]:2: open-coded:
	// OFF: :[[@LINE+1]]:2: deferprocStack: optimisation is off
	defer println("second")
	// OUT: first
	// OUT-NEXT: second
	println("first")
}
