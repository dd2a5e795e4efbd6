// When a sending select meets a receiving select on an unbuffered channel, both complete that same exchange.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	c, quiet1, quiet2 := make(chan int), make(chan int), make(chan int)
	go func() {
		for i := 1; i <= 5000; i++ {
			select {
			case c <- i:
			case <-quiet1:
			}
		}
	}()
	inOrder := 0
	for i := 1; i <= 5000; i++ {
		select {
		case <-quiet2:
		case v := <-c:
			if v == i {
				inOrder++
			}
		}
	}
	println(inOrder)
}
