// Panic: Stop comes too late for a callback that has started and waits for the lock.
package main

import (
	"sync"
	"time"
)

type lease struct {
	lock   sync.Mutex
	timer  *time.Timer
	isHeld bool
}

func (l *lease) renew(term time.Duration) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.timer != nil {
		l.timer.Stop()
	}
	l.isHeld = true
	l.timer = time.AfterFunc(term, func() {
		l.lock.Lock()
		defer l.lock.Unlock()
		l.isHeld = false
	})
}

func main() {
	var l lease
	l.renew(3 * time.Millisecond)
	time.Sleep(2 * time.Millisecond)
	l.renew(time.Hour)
	time.Sleep(2 * time.Millisecond)
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.isHeld {
		panic("the renewed lease expired")
	}
}
