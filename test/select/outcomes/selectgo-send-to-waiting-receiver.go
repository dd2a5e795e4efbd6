// A send case on an unbuffered channel can proceed once a receiver is blocked on it.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func yield() {
	c := make(chan bool)
	go close(c)
	<-c
}

func main() {
	c, idle, echo := make(chan [3]int), make(chan int), make(chan int)
	go func() {
		a, ok := <-c
		println("receiver", a[0], a[1], a[2], ok)
		echo <- a[1]
	}()
	for sent := false; !sent; {
		select {
		case c <- [3]int{4, 5, 6}:
			sent = true
		case <-idle:
			println("wrong case")
		default:
			yield()
		}
	}
	println("echo", <-echo)
}
