// Panic: select may see that the producer is done while a result is still in the buffer.
package main

func main() {
	results, done := make(chan int, 1), make(chan struct{})
	go func() {
		results <- 1
		close(done)
	}()
	sum := 0
	for isOpen := true; isOpen; {
		select {
		case result := <-results:
			sum += result
		case <-done:
			isOpen = false
		}
	}
	if sum != 1 {
		panic("lost a result")
	}
}
