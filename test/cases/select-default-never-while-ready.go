// A select takes default only if at some instant no case is ready.
// Here one of the two buffers is always filled before the other is drained.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

const rounds = 400000

// drain retries instead of parking, so that the mover stays on its processor.
func drain(c chan int) {
	for {
		select {
		case <-c:
			return
		default:
		}
	}
}

func main() {
	a, b, done := make(chan int, 1), make(chan int, 1), make(chan bool)
	var idle [6]chan int
	for i := range idle {
		idle[i] = make(chan int)
	}
	a <- 1
	go func() {
		for i := 0; i < 2*rounds; i++ {
			b <- 1
			drain(a)
			a <- 1
			drain(b)
		}
		done <- true
	}()
	narrow, wide := 0, 0
	for i := 0; i < rounds; i++ {
		select {
		case v := <-a:
			a <- v
		case v := <-b:
			b <- v
		default:
			narrow++
		}
		select {
		case v := <-a:
			a <- v
		case <-idle[0]:
		case <-idle[1]:
		case <-idle[2]:
		case <-idle[3]:
		case <-idle[4]:
		case <-idle[5]:
		case v := <-b:
			b <- v
		default:
			wide++
		}
	}
	<-done
	println("defaults", narrow, wide)
}
