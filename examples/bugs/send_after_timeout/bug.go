// Leak: when the time-out wins, nobody will ever receive the answer.
package main

import "time"

func lookUp() (int, bool) {
	answer := make(chan int)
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
