// Deadlock: a wake-up that comes between the consumer's check and its receive is dropped.
package main

import "sync/atomic"

type mailbox struct {
	letters atomic.Int32
	wake    chan struct{}
}

func (m *mailbox) post() {
	m.letters.Add(1)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *mailbox) await() {
	for m.letters.Load() == 0 {
		<-m.wake
	}
}

func main() {
	box := mailbox{wake: make(chan struct{})}
	go box.post()
	box.await()
}
