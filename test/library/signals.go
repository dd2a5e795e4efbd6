// Signals are delivered when asked for, and otherwise do what they do under gc.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

func raise(s syscall.Signal) { syscall.Kill(os.Getpid(), s) }

// fate tells how a child ends that raises s.
func fate(s syscall.Signal) error {
	self, _ := os.Executable()
	return exec.Command(self, strconv.Itoa(int(s))).Run()
}

func main() {
	if len(os.Args) > 1 {
		number, _ := strconv.Atoi(os.Args[1])
		raise(syscall.Signal(number))
		time.Sleep(100 * time.Millisecond)
		return
	}
	// CHECK: signal: terminated
	// CHECK-NEXT: <nil>
	// CHECK-NEXT: exit status 2
	fmt.Println(fate(syscall.SIGTERM))
	fmt.Println(fate(syscall.SIGUSR1))
	fmt.Println(fate(syscall.SIGABRT))

	// Waiting for a signal is no deadlock.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	time.AfterFunc(time.Millisecond, func() { raise(syscall.SIGTERM) })
	// CHECK-NEXT: terminated
	fmt.Println(<-signals)
	signal.Stop(signals)

	signal.Ignore(syscall.SIGTERM)
	raise(syscall.SIGTERM)
	// CHECK-NEXT: true
	fmt.Println(signal.Ignored(syscall.SIGTERM))
}
