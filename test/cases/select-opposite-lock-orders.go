// Selects that list the same channels in opposite orders never deadlock one another.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	const n = 30000
	a, b, sum := make(chan int, 1), make(chan int, 1), make(chan int)
	go func() {
		for i := 1; i <= n; i++ {
			select {
			case a <- i:
			case b <- i:
			}
		}
	}()
	go func() {
		s := 0
		for i := 0; i < n; i++ {
			select {
			case v := <-b:
				s += v
			case v := <-a:
				s += v
			}
		}
		sum <- s
	}()
	println(<-sum)
}
