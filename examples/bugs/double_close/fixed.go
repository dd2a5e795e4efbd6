// A Once lets only the first caller close the channel.
package main

import "sync"

type server struct {
	done chan struct{}
	once sync.Once
}

func (s *server) stop() {
	s.once.Do(func() { close(s.done) })
}

func main() {
	s := server{done: make(chan struct{})}
	var all sync.WaitGroup
	all.Go(s.stop)
	all.Go(s.stop)
	all.Wait()
}
