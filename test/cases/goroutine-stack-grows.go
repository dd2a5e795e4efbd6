// A goroutine's stack grows as needed, and pointers to its local variables stay valid.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func dive(n int, total *int) int {
	var frame [16]int
	frame[n%16] = n
	if n > 0 {
		dive(n-1, &frame[(n+1)%16])
	}
	for _, v := range frame {
		*total += v
	}
	return *total
}

func main() {
	out := make(chan int)
	go func() {
		total := 0
		out <- dive(100000, &total)
	}()
	println(<-out)
}
