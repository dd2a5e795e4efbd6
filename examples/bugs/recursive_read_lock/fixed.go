// The read lock is taken once.
package main

import "sync"

type registry struct {
	lock  sync.RWMutex
	names []string
}

func (r *registry) add(name string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.names = append(r.names, name)
}

func (r *registry) last() string {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.names[len(r.names)-1]
}

func main() {
	r := registry{names: []string{"first"}}
	go r.add("second")
	println(r.last())
}
