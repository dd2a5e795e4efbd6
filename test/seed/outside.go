// A run says when the seed does not decide it, and then waits for the outside before a time-out wins.
// RUN: %lowgo run --seed 1 %s pipe 2>&1 | FileCheck %s --check-prefix=PIPE --implicit-check-not=lowgo:
// RUN: %lowgo run --seed 1 %s signal 2>&1 | FileCheck %s --check-prefix=SIGNAL
// RUN: %lowgo run --explore 2 %s child 2>&1 | FileCheck %s --check-prefix=CHILD
package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// PIPE: pipe ended
func readOwnPipe() {
	reader, writer, _ := os.Pipe()
	time.AfterFunc(time.Minute, func() { writer.Close() })
	reader.Read(make([]byte, 1))
}

// SIGNAL: lowgo: this run depends on a signal, so --seed 1 may not repeat it
// SIGNAL: signal ended
func awaitSignal() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	syscall.Kill(os.Getpid(), syscall.SIGUSR1)
	<-signals
}

// CHILD: lowgo: this run depends on a child process
// CHILD: all passed
func awaitChild() {
	child, err := os.StartProcess("/bin/sleep", []string{"sleep", "0.05"}, new(os.ProcAttr))
	if err != nil {
		panic(err)
	}
	child.Wait()
}

func main() {
	time.AfterFunc(time.Hour, func() { panic("timed out") })
	map[string]func(){"pipe": readOwnPipe, "signal": awaitSignal, "child": awaitChild}[os.Args[1]]()
	println(os.Args[1], "ended")
}
