// A value is whispered along a chain of 300,000 goroutines, several times over.
// Measures creating, running once and retiring very many goroutines and channels.
package main

const (
	links  = 300_000
	rounds = 6
)

func whisper(to chan<- int, from <-chan int) { to <- <-from*3%1_000_003 + 1 }

func main() {
	value := 1
	for range rounds {
		last := make(chan int)
		first := last
		for range links {
			next := make(chan int)
			go whisper(first, next)
			first = next
		}
		first <- value
		value = <-last
	}
	println(value)
}
