// Clients send requests with a reply channel each to a broker that owns the state.
// Measures making short-lived channels and a select between requests and updates.
package main

const (
	clients  = 12
	requests = 90_000
)

type query struct {
	key   uint32
	reply chan uint64
}

func broker(queries <-chan query, touches <-chan uint32, quit <-chan struct{}, touched chan<- uint64) {
	var total uint64
	for {
		select {
		case q := <-queries:
			q.reply <- uint64(q.key) * 2654435761 >> 7
		case key := <-touches:
			total += uint64(key)
		case <-quit:
			touched <- total
			return
		}
	}
}

func main() {
	queries, touches := make(chan query), make(chan uint32)
	quit, sums := make(chan struct{}), make(chan uint64)
	go broker(queries, touches, quit, sums)
	for id := range uint32(clients) {
		go func() {
			var sum uint64
			for n := range uint32(requests) {
				reply := make(chan uint64, 1)
				queries <- query{id*requests + n, reply}
				sum += <-reply
				if n%4 == 0 {
					touches <- n
				}
			}
			sums <- sum
		}()
	}
	var total uint64
	for range clients {
		total += <-sums
	}
	close(quit)
	println(total, <-sums)
}
