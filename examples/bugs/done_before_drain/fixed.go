// Closing the channel of results puts the end behind the last of them.
package main

func main() {
	results := make(chan int, 1)
	go func() {
		results <- 1
		close(results)
	}()
	sum := 0
	for result := range results {
		sum += result
	}
	if sum != 1 {
		panic("lost a result")
	}
}
