// Among the cases that can proceed, select chooses uniformly, whatever blocked cases stand between them.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	a, b, c := make(chan int), make(chan int), make(chan int)
	idle1, idle2 := make(chan int), make(chan int)
	close(a)
	close(b)
	close(c)
	var n [3]int
	for i := 0; i < 30000; i++ {
		select {
		case <-idle1:
		case <-idle2:
		case <-a:
			n[0]++
		case <-b:
			n[1]++
		case idle1 <- 0:
		case <-c:
			n[2]++
		}
	}
	for i, k := range n {
		println(i, k > 8500 && k < 11500)
	}
}
