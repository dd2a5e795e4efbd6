// Calls, panics and collections work across the edges of small stack segments.
// RUN: %lowgo build -o %t %s
// RUN: %t 2>&1 | FileCheck %s
// RUN: env LOWGO_GCSTRESS=500 %t 2>&1 | FileCheck %s
package main

type cell struct {
	next  *cell
	depth int
}

//go:noinline
func descend(depth int, x float64, list *cell, fails bool) (int, float64) {
	if depth == 0 {
		if fails {
			panic(list)
		}
		var large [3000]int
		for c := list; c != nil; c = c.next {
			large[c.depth]++
		}
		return large[1], x
	}
	count, y := descend(depth-1, x+1, &cell{list, depth}, fails)
	return count + 1, y
}

func length(list *cell) (n int) {
	for ; list != nil; list = list.next {
		n++
	}
	return n
}

func check(depth int) (ok bool) {
	count, x := descend(depth, 0, nil, false)
	defer func() { ok = length(recover().(*cell)) == depth && count == depth+1 && x == float64(depth) }()
	descend(depth, 0, nil, true)
	return false
}

func main() {
	// More at once than there are roomy stacks.
	const goroutines = 300
	start, results := make(chan bool), make(chan bool)
	for i := range goroutines {
		go func() {
			results <- true
			<-start
			results <- check(i+1) && check(2*i+1)
		}()
	}
	for range goroutines {
		<-results
	}
	close(start)
	passed := 0
	for range goroutines {
		if <-results {
			passed++
		}
	}
	// CHECK: passed 300
	println("passed", passed)
}
