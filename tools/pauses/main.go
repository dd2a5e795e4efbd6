// Prints the longest collector pause while a balanced tree of 32-byte nodes stays live.
// Run it under both compilers: `go run tools/pauses/main.go` and `lowgo run tools/pauses/main.go`.
package main

import (
	"fmt"
	"runtime"
	"time"
)

const (
	nodeBytes   = 32
	collections = 5
)

type node struct {
	left, right *node
	payload     [2]uint64
}

func tree(size int) *node {
	if size == 0 {
		return nil
	}
	return &node{left: tree(size / 2), right: tree(size - 1 - size/2)}
}

var garbage *node

// longestPause makes garbage until the collector has run a few times of its own accord.
func longestPause() time.Duration {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	first := stats.NumGC
	for stats.NumGC < first+collections {
		for range 1000 {
			garbage = tree(100)
		}
		runtime.ReadMemStats(&stats)
	}
	var longest uint64
	for cycle := first; cycle < stats.NumGC; cycle++ {
		longest = max(longest, stats.PauseNs[int(cycle)%len(stats.PauseNs)])
	}
	return time.Duration(longest)
}

func main() {
	for _, megabytes := range []int{10, 100, 1000} {
		live := tree(megabytes << 20 / nodeBytes)
		fmt.Printf("%4d MB live: %.2f ms\n", megabytes, longestPause().Seconds()*1000)
		runtime.KeepAlive(live)
	}
}
