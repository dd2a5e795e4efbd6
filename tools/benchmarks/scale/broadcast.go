// Fifty thousand goroutines each wait in a select on their own inbox and a shared quit channel.
// Measures a very long wait queue that waiters keep joining and leaving.
package main

const (
	listeners = 50_000
	messages  = 30
)

func listen(inbox <-chan int, quit <-chan struct{}, totals chan<- int) {
	total := 0
	for {
		select {
		case n := <-inbox:
			total += n
		case <-quit:
			totals <- total
			return
		}
	}
}

func main() {
	quit, totals := make(chan struct{}), make(chan int)
	inboxes := make([]chan int, listeners)
	for i := range inboxes {
		inboxes[i] = make(chan int)
		go listen(inboxes[i], quit, totals)
	}
	for message := range messages {
		for i, inbox := range inboxes {
			inbox <- i ^ message
		}
	}
	close(quit)
	sum := 0
	for range listeners {
		sum += <-totals
	}
	println(sum)
}
