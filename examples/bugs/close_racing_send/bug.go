// Panic: the channel can be closed between the check and the send.
package main

import "sync"

type topic struct {
	lock     sync.Mutex
	isClosed bool
	messages chan string
}

func (t *topic) publish(message string) {
	t.lock.Lock()
	isClosed := t.isClosed
	t.lock.Unlock()
	if !isClosed {
		t.messages <- message
	}
}

func (t *topic) close() {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.isClosed = true
	close(t.messages)
}

func main() {
	news := topic{messages: make(chan string, 1)}
	var all sync.WaitGroup
	all.Go(func() { news.publish("hello") })
	all.Go(news.close)
	all.Wait()
}
