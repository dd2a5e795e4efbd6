// A function that is only called directly takes many arguments without a frame, also across stack segments,
// through a panic and when it is vectorised. One whose address is taken keeps the common convention.
// RUN: %lowgo emit --stage=llvm %s | FileCheck %s --check-prefix=LLVM
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

// LLVM-DAG: define {{.*}}@main.descend({{.*}}i64 %g, i64 %h)
//
//go:noinline
func descend(depth int, text string, a, b, c, d, e, f, g, h int) (sum int) {
	if depth == 0 {
		panic(len(text) + a + b + c + d + e + f + g + h)
	}
	if depth == 5000 {
		defer func() { sum = recover().(int) + 100*h }()
	}
	return descend(depth-1, text, b, c, d, e, f, g, h, a) + 1
}

//go:noinline
func add(to, left, right []int32, scale int32) {
	for i := range to {
		to[i] = left[i] + right[i]*scale
	}
}

// LLVM-DAG: define {{.*}}@main.addressed({{.*}}ptr noalias
func addressed(a, b, c, d, e, f, g, h int) int { return a - b + c - d + e - f + g - 2*h }

var indirect = addressed

func main() {
	done := make(chan int)
	for range 100 {
		go func() { done <- descend(5001, "four", 1, 2, 3, 4, 5, 6, 7, 8) }()
	}
	total := 0
	for range 100 {
		total += <-done
	}
	// CHECK: 14100
	println(total)

	numbers := make([]int32, 100)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	sums := make([]int32, 100)
	add(sums, numbers, numbers, numbers[2])
	// CHECK-NEXT: 297 -12 -12
	println(sums[99], indirect(1, 2, 3, 4, 5, 6, 7, 8), addressed(1, 2, 3, 4, 5, 6, 7, 8))
}
