// Every stage can be printed, for one function or all.
// RUN: for stage in ast typed lowered llvm optimized asm; do \
// RUN:   %lowgo emit --stage=$stage --func wanted %s | FileCheck %s --implicit-check-not=other; \
// RUN:   %lowgo emit -stage $stage %s | FileCheck %s --check-prefixes=CHECK,ALL; \
// RUN:   not %lowgo emit --stage=$stage --func absent %s 2>&1 | grep 'there is no function absent'; \
// RUN: done
package library

// CHECK-DAG: wanted
func wanted(x int) int { return x + 1 }

// ALL-DAG: other
func other(x int) int { return x * 3 }
