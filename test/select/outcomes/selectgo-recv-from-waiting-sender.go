// A receive case on an unbuffered channel can proceed once a sender is blocked on it, and releases that sender.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func yield() {
	c := make(chan bool)
	go close(c)
	<-c
}

func main() {
	data, idle, done := make(chan string), make(chan int), make(chan bool)
	go func() {
		data <- "parcel"
		done <- true
	}()
	for {
		select {
		case <-idle:
			println("wrong case")
		case s, ok := <-data:
			println(s, ok, "sender released", <-done)
			return
		default:
			yield()
		}
	}
}
