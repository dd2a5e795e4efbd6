// What a goroutine has done with is collected while it goes on running or waiting.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "runtime"

type node struct {
	next *node
	_    [127]int
}

const nodes = 16 << 10

//go:noinline
func newList() (head *node) {
	for range nodes {
		head = &node{next: head}
	}
	return head
}

//go:noinline
func report(name string) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	println(name, "keeps a list:", stats.HeapAlloc > nodes<<9)
}

//go:noinline
func walk(n *node) *node {
	for n.next != nil {
		n = n.next
	}
	return n
}

//go:noinline
func inRegister() {
	head := newList()
	report("a live variable")
	walk(head)
	report("a dead variable")
}

//go:noinline
func inSpillSlots() {
	a, b, c, d, e, f, g := newList(), newList(), newList(), newList(), newList(), newList(), newList()
	_ = [...]*node{walk(a), walk(b), walk(c), walk(d), walk(e), walk(f), walk(g)}
	report("a spill slot")
}

//go:noinline
func onlyForPanic() {
	head := newList()
	defer func() {
		recover()
		walk(head)
	}()
	report("a deferred call")
	panic(1)
}

func consume(head *node, done chan int) {
	last := walk(head)
	done <- 1
	<-done
	walk(last)
}

func work(jobs chan *node, done chan int) {
	for job := range jobs {
		walk(job)
		done <- 1
	}
}

func workOrQuit(jobs chan *node, done, quit chan int) {
	for {
		select {
		case job := <-jobs:
			walk(job)
			done <- 1
		case <-quit:
			return
		}
	}
}

//go:noinline
func submit(jobs chan *node, done chan int) {
	jobs <- newList()
	<-done
}

//go:noinline
func start(done chan int) { go consume(newList(), done) }

//go:noinline
func startClosure(done chan int) {
	head := newList()
	go func() { consume(head, done) }()
}

func main() {
	runtime.GOMAXPROCS(1)
	// CHECK: a live variable keeps a list: true
	// CHECK: a dead variable keeps a list: false
	inRegister()
	// CHECK: a spill slot keeps a list: false
	inSpillSlots()
	// CHECK: a deferred call keeps a list: true
	onlyForPanic()

	jobs, done := make(chan *node), make(chan int)
	go work(jobs, done)
	submit(jobs, done)
	// CHECK: a waiting receive keeps a list: false
	report("a waiting receive")

	jobs = make(chan *node)
	go workOrQuit(jobs, done, make(chan int))
	submit(jobs, done)
	// CHECK: a waiting select keeps a list: false
	report("a waiting select")

	start(done)
	<-done
	// CHECK: an argument of go keeps a list: false
	report("an argument of go")
	done = make(chan int)
	startClosure(done)
	<-done
	// CHECK: a capture of go keeps a list: false
	report("a capture of go")
}
