// The callback checks that its own term is still the current one.
package main

import (
	"sync"
	"time"
)

type lease struct {
	lock   sync.Mutex
	timer  *time.Timer
	isHeld bool
	terms  int
}

func (l *lease) renew(term time.Duration) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.timer != nil {
		l.timer.Stop()
	}
	l.isHeld = true
	l.terms++
	mine := l.terms
	l.timer = time.AfterFunc(term, func() {
		l.lock.Lock()
		defer l.lock.Unlock()
		if l.terms == mine {
			l.isHeld = false
		}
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
