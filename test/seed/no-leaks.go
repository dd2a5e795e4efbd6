// --leaks reports no goroutine that could still wake, and what runs on after main has no effect.
// RUN: %lowgo run --leaks %s 2>&1 | count 0
// RUN: %lowgo run --leaks --explore 20 %s 2>&1 | FileCheck %s
// CHECK: all passed
package main

import (
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
	"weak"
)

const long = 1000 * time.Hour

var (
	global chan int
	faint  weak.Pointer[holder]
)

type holder struct{ channel chan int }

// awaited gives a channel on which a goroutine waits, at the end of a chain of them.
func awaited() chan int {
	channel := make(chan int)
	for range 3 {
		in, out := make(chan int), channel
		go func() { out <- <-in }()
		channel = in
	}
	return channel
}

func closeAfter(wait func()) {
	channel := awaited()
	go func() {
		wait()
		close(channel)
	}()
}

func main() {
	global = awaited()
	closeAfter(func() { time.Sleep(long) })
	closeAfter(func() { <-time.After(long) })
	closeAfter(func() { <-time.Tick(long) })
	closeAfter(func() {
		select {
		case <-make(chan int):
		case <-global:
		}
	})
	closeAfter(func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGUSR2)
		<-signals
	})
	reader, writer, _ := os.Pipe()
	closeAfter(func() {
		reader.Read(make([]byte, 1))
		writer.Close()
	})
	later := awaited()
	time.AfterFunc(long, func() { close(later) })
	// Too little is allocated for a collection, after which these three would be real leaks.
	runtime.SetFinalizer(&holder{awaited()}, func(h *holder) { close(h.channel) })
	runtime.AddCleanup(new(holder), func(channel chan int) { close(channel) }, awaited())
	faint = weak.Make(&holder{awaited()})

	go func() {
		time.Sleep(500 * time.Millisecond)
		os.Stdout.WriteString("a watchdog that main outlived\n")
		panic("too late")
	}()
}
