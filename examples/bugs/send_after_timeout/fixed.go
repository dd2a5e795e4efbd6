// The channel has room for the answer, so the sender ends whether or not anyone waits.
package main

import "time"

func lookUp() (int, bool) {
	answer := make(chan int, 1)
	go func() {
		time.Sleep(time.Millisecond)
		answer <- 42
	}()
	select {
	case value := <-answer:
		return value, true
	case <-time.After(2 * time.Millisecond):
		return 0, false
	}
}

func main() {
	println(lookUp())
}
