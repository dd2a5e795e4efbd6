// Exhaust runs out of whatever its argument names.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

type node struct {
	next *node
	_    [15]int
}

var (
	list    *node
	buffers [][]byte
)

func recurse(depth int) int { return recurse(depth+1) + recurse(depth+2) }

func occupyThread() {
	runtime.LockOSThread()
	time.Sleep(time.Hour)
}

// Each step is repeated until the program ends.
var steps = map[string]func(){
	"nothing":    func() { os.Exit(0) },
	"objects":    func() { list = &node{next: list} },
	"buffers":    func() { buffers = append(buffers, make([]byte, 1<<24)) },
	"one buffer": func() { buffers = append(buffers, make([]byte, 1<<44)) },
	"goroutines": func() { go time.Sleep(time.Hour) },
	"stack":      func() { recurse(0) },
	"threads":    func() { go occupyThread(); runtime.Gosched() },
	"few threads": func() {
		debug.SetMaxThreads(50)
		go occupyThread()
		runtime.Gosched()
	},
}

func main() {
	defer func() { println("recovered:", recover()) }()
	for step := steps[os.Args[1]]; ; {
		step()
	}
}
