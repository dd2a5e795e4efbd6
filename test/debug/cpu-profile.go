// A CPU profile has whole stacks, through inlined calls and stack segments, and the goroutine's labels.
// RUN: %lowgo run %s | FileCheck %s
package main

import (
	"context"
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"unsafe"
)

//go:linkname readProfile runtime/pprof.readProfile
func readProfile() (records []uint64, labels []unsafe.Pointer, eof bool)

var done atomic.Bool

func spin() (turns int) {
	for !done.Load() {
		turns++
	}
	return turns
}

// wide needs a new stack segment.
//
//go:noinline
func wide(index int) int {
	var room [100_000]byte
	room[index] = 1
	return spin() + int(room[index/2])
}

//go:noinline
func wider(index int) int {
	var room [120_000]byte
	room[index] = 1
	return wide(index) + int(room[index/2])
}

//go:noinline
func widest(index int) int {
	var room [120_000]byte
	room[index] = 1
	return wider(index) + int(room[index/2])
}

func names(stack []uint64) string {
	var all []string
	for _, pc := range stack {
		frame, _ := runtime.CallersFrames([]uintptr{uintptr(pc)}).Next()
		if strings.HasPrefix(frame.Function, "main.") {
			all = append(all, frame.Function)
		}
	}
	return strings.Join(all, " ")
}

// awaitSample reads records until one was taken in spin.
func awaitSample() (stack string, isLabelled bool) {
	for {
		records, labels, _ := readProfile()
		for _, label := range labels {
			if stack := names(records[3:records[0]]); strings.HasPrefix(stack, "main.spin") {
				return stack, label != nil
			}
			records = records[records[0]:]
		}
	}
}

func main() {
	runtime.SetCPUProfileRate(500)
	go pprof.Do(context.Background(), pprof.Labels("job", "spin"), func(context.Context) { widest(runtime.NumCPU()) })
	// CHECK: main.spin main.wide main.wider main.widest main.main.func1{{.*}} true
	fmt.Println(awaitSample())
	done.Store(true)
	runtime.SetCPUProfileRate(0)
	for eof := false; !eof; {
		_, _, eof = readProfile()
	}

	var profile strings.Builder
	// CHECK: <nil>
	fmt.Println(pprof.StartCPUProfile(&profile))
	pprof.StopCPUProfile()
	// CHECK: gzip true
	fmt.Println("gzip", strings.HasPrefix(profile.String(), "\x1f\x8b"))
}
