// A loop with no exit never ends, even with an empty body, and does not keep other goroutines from running.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func spin(started chan bool) {
	defer println("wrong: spin returned")
	started <- true
	for {
	}
}

func main() {
	started := make(chan bool)
	go func() {
		spin(started)
		panic("wrong: ran past the loop")
	}()
	<-started
	ping := make(chan int)
	for i := 0; i < 3; i++ {
		go func(n int) { ping <- n }(i)
		println(<-ping)
	}
}
