// Deadlock: a writer that arrives between two read locks blocks the second, and waits for the first.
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

func (r *registry) count() int {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return len(r.names)
}

func (r *registry) last() string {
	r.lock.RLock()
	defer r.lock.RUnlock()
	return r.names[r.count()-1]
}

func main() {
	r := registry{names: []string{"first"}}
	go r.add("second")
	println(r.last())
}
