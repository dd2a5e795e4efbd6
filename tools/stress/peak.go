// Peak checks that memory goes back to the system after a peak.
//
//	peak KIND AFTERWARDS
//
// It prints the megabytes that were resident before, at and after the peak, and fails if over a fifth stay.
package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

const peakBytes = 256 << 20

type node struct {
	next *node
	_    [7]int
}

var garbage []byte

// Each of these calls `atPeak`, and keeps nothing.
var kinds = map[string]func(atPeak func()){
	"list": func(atPeak func()) {
		var head *node
		for range peakBytes / 64 {
			head = &node{next: head}
		}
		atPeak()
		runtime.KeepAlive(head)
	},
	"buffers": func(atPeak func()) {
		buffers := map[int][]byte{}
		for i := range peakBytes >> 16 {
			buffers[i] = make([]byte, 1<<16)
			clear(buffers[i])
		}
		atPeak()
		runtime.KeepAlive(buffers)
	},
	"goroutines": func(atPeak func()) {
		var started, ended sync.WaitGroup
		release := make(chan struct{})
		for range peakBytes / 1200 {
			started.Add(1)
			ended.Go(func() {
				started.Done()
				<-release
			})
		}
		started.Wait()
		atPeak()
		close(release)
		ended.Wait()
	},
	"stack": func(atPeak func()) { descend(peakBytes>>10, atPeak) },
}

//go:noinline
func descend(depth int, atPeak func()) byte {
	var room [1000]byte
	room[depth%len(room)] = 1
	if depth == 0 {
		atPeak()
		return 0
	}
	return descend(depth-1, atPeak) + room[depth/2%len(room)]
}

var afterwards = map[string]func(){
	"free": debug.FreeOSMemory,
	"work": func() {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		for last := stats.NumGC + 12; stats.NumGC < last; runtime.ReadMemStats(&stats) {
			for range 1000 {
				garbage = make([]byte, 4000)
			}
		}
	},
	"rest": func() { time.Sleep(190 * time.Second) },
}

func residentMegabytes() int {
	text, _ := os.ReadFile("/proc/self/statm")
	var size, resident int
	if _, err := fmt.Sscan(string(text), &size, &resident); err != nil {
		panic(err)
	}
	return resident * os.Getpagesize() >> 20
}

func main() {
	before, peak := residentMegabytes(), 0
	kinds[os.Args[1]](func() { peak = residentMegabytes() })
	afterwards[os.Args[2]]()
	after := residentMegabytes()
	fmt.Printf("%d, %d and %d MB\n", before, peak, after)
	if peak < peakBytes>>21 || after-before > (peak-before)/5 {
		os.Exit(1)
	}
}
