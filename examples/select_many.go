// Two or more cases go to the runtime's selectgo. This generator runs until it is told to quit.
package main

func fibonacci(out chan<- int, quit <-chan struct{}) {
	for a, b := 0, 1; ; {
		select {
		case out <- a:
			a, b = b, a+b
		case <-quit:
			println("quit")
			return
		}
	}
}

func main() {
	numbers, quit := make(chan int), make(chan struct{})
	go func() {
		for range 8 {
			println(<-numbers)
		}
		close(quit)
	}()
	fibonacci(numbers, quit)
}
