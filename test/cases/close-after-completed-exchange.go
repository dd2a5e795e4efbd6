// A send whose value was received has succeeded, even if the channel is closed before the sender resumes.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	clean := 0
	for i := 0; i < 2000; i++ {
		c, ok := make(chan int), make(chan bool)
		go func() {
			defer func() { ok <- recover() == nil }()
			c <- 1
		}()
		<-c
		close(c)
		if <-ok {
			clean++
		}
	}
	println(clean)
}
