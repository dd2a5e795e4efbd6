// Package flaky has a bug that its test seldom shows. docs/concurrency.md tracks it down.
package flaky

import "time"

// Total adds up the lengths of the words.
func Total(words []string) (total int) {
	lengths, done := make(chan int, 1), make(chan struct{})
	go func() {
		for _, word := range words {
			lengths <- len(word)
		}
		time.Sleep(time.Millisecond) // Tidying up.
		close(done)
	}()
	for {
		select {
		case length := <-lengths:
			total += length
		case <-done:
			return total
		}
	}
}
