// Values take registers while they fit, and the rest share one frame whose address is the sixth word.
// RUN: %lowgo emit --stage=llvm %s | FileCheck %s --check-prefix=LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

// LLVM-DAG: swiftcc { i64, double } @main.small(ptr %s, i64 {{.*}}, double %f)
//
//go:noinline
func small(s string, f float64) (int, float64) { return len(s), f * 2 }

// LLVM-DAG: swiftcc i64 @main.array(i64 %n, i64 %0, i64 %1, i64 %2, i64 %3, ptr noalias %4)
//
//go:noinline
func array(a [3]int, n int) int { return a[n] }

//go:noinline
func crowded(a, b []int, c int8) ([]int, string, int8) { return append(a, b...), "done", c }

// Otherwise they would be free to use a convention of their own.
var Addressed = []any{small, array, crowded}

func main() {
	// OUT: 2 3
	println(small("ab", 1.5))
	// OUT-NEXT: 30
	println(array([3]int{10, 20, 30}, 2))
	joined, text, c := crowded([]int{1}, []int{2, 3}, -4)
	// OUT-NEXT: 3 3 done -4
	println(len(joined), joined[2], text, c)
}
