// The producer lets go of the lock before it sends.
package main

import (
	"sync"
	"time"
)

type queue struct {
	lock    sync.Mutex
	pending int
	items   chan int
}

func (q *queue) put(item int) {
	q.lock.Lock()
	q.pending++
	q.lock.Unlock()
	q.items <- item
}

func (q *queue) take() int {
	item := <-q.items
	q.lock.Lock()
	defer q.lock.Unlock()
	q.pending--
	return item
}

func main() {
	const count = 6
	q := queue{items: make(chan int, count-2)}
	go func() {
		for item := range count {
			time.Sleep(100 * time.Microsecond) // Making the item.
			q.put(item)
		}
	}()
	for range count {
		q.take()
	}
}
