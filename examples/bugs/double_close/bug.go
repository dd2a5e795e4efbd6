// Panic: two callers can both take the default before either has closed the channel.
package main

import "sync"

type server struct {
	done chan struct{}
}

func (s *server) stop() {
	select {
	case <-s.done:
	default:
		close(s.done)
	}
}

func main() {
	s := server{done: make(chan struct{})}
	var all sync.WaitGroup
	all.Go(s.stop)
	all.Go(s.stop)
	all.Wait()
}
