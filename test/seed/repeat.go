// One seed gives one run, whatever the environment, and another seed gives another.
// RUN: %lowgo build --seed 5 -o %t %s
// RUN: %t > %t.first 2>&1
// RUN: env $(seq -f 'V%%g=x' 300) GOMAXPROCS=3 %t 2>&1 | diff %t.first -
// RUN: env LOWGO_SEED=6 %lowgo run --seed 5 %s 2>&1 | diff %t.first -
// RUN: env LOWGO_SEED=6 %t > %t.other 2>&1
// RUN: not diff -q %t.first %t.other
// RUN: FileCheck %s --implicit-check-not=lowgo: < %t.other
package main

import (
	"runtime"
	"sync"
	"syscall"
	"time"
)

var garbage []byte

func work(id int, turns chan<- int) {
	if id == 0 {
		runtime.LockOSThread() // So the worker changes threads.
	}
	for range 5 {
		for range 2000 {
			garbage = make([]byte, 1000)
		}
		turns <- id
	}
}

func main() {
	// CHECK: 4 4 false
	_, seesSeed := syscall.Getenv("LOWGO_SEED")
	println(runtime.NumCPU(), runtime.GOMAXPROCS(0), seesSeed)

	turns := make(chan int, 20)
	var all sync.WaitGroup
	for id := range 4 {
		all.Go(func() { work(id, turns) })
	}
	all.Wait()
	keys := map[*int]bool{}
	for range cap(turns) {
		id := <-turns
		keys[&id] = true
		print(id, " ")
	}
	for key := range keys {
		print(*key, key, " ")
	}
	local := 0
	println(&local, time.Now().UnixNano())
}
