// A select with several cases runs the body of the one case that can proceed, wherever it is written.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	for k := 0; k < 4; k++ {
		r1, r2 := make(chan int, 1), make(chan string, 1)
		s1, s2 := make(chan byte, 1), make(chan [3]int, 1)
		s1 <- 0
		s2 <- [3]int{}
		switch k {
		case 0:
			r1 <- 40
		case 1:
			<-s1
		case 2:
			r2 <- "word"
		case 3:
			<-s2
		}
		select {
		case v := <-r1:
			println(k, "r1", v)
		case s1 <- 7:
			println(k, "s1", <-s1)
		case v, ok := <-r2:
			println(k, "r2", v, ok)
		case s2 <- [3]int{1, 2, 3}:
			println(k, "s2", (<-s2)[2])
		}
	}
}
