// What a signal does after each history of calls, what Ignored says and what a child inherits, all as under gc.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// isDropped tells whether the kernel drops s for a child of this process.
func isDropped(s syscall.Signal) bool {
	status, _ := exec.Command("grep", "SigIgn", "/proc/self/status").Output()
	mask, _ := strconv.ParseUint(strings.Fields(string(status))[1], 16, 64)
	return mask>>(s-1)&1 != 0
}

// act follows a history of Ignore, Notify, Stop and Reset, and then raises s on its own thread.
func act(s syscall.Signal, history string) {
	c := make(chan os.Signal, 1)
	for _, step := range history {
		switch step {
		case 'I':
			signal.Ignore(s)
		case 'N':
			signal.Notify(c, s)
		case 'S':
			signal.Stop(c)
		case 'R':
			signal.Reset(s)
		}
	}
	os.Stdout.WriteString("ignored=" + strconv.FormatBool(signal.Ignored(s)) + " dropped=" + strconv.FormatBool(isDropped(s)))
	syscall.Tgkill(os.Getpid(), syscall.Gettid(), s)
}

// try starts a child, with s ignored if the history starts with a dash.
func try(s syscall.Signal, history string) {
	self, _ := os.Executable()
	number, how := strconv.Itoa(int(s)), "--default-signal="
	if strings.HasPrefix(history, "-") {
		how = "--ignore-signal="
	}
	child := exec.Command("env", how+number, self, number, history)
	output, _ := child.Output()
	println(s.String(), history+":", string(output), child.ProcessState.String())
}

func main() {
	if len(os.Args) > 1 {
		number, _ := strconv.Atoi(os.Args[1])
		runtime.LockOSThread()
		act(syscall.Signal(number), os.Args[2])
		return
	}
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGSEGV} {
		for _, history := range []string{"NS", "IR", "INS", "-", "-NR"} {
			try(s, history)
		}
	}
}

// CHECK:      interrupt NS: ignored=false dropped=false signal: interrupt
// CHECK-NEXT: interrupt IR: ignored=true dropped=true exit status 0
// CHECK-NEXT: interrupt INS: ignored=false dropped=true exit status 0
// CHECK-NEXT: interrupt -: ignored=true dropped=true exit status 0
// CHECK-NEXT: interrupt -NR: ignored=false dropped=true exit status 0
// CHECK-NEXT: terminated NS: ignored=false dropped=false signal: terminated
// CHECK-NEXT: terminated IR: ignored=true dropped=true exit status 0
// CHECK-NEXT: terminated INS: ignored=false dropped=false signal: terminated
// CHECK-NEXT: terminated -: ignored=false dropped=false signal: terminated
// CHECK-NEXT: terminated -NR: ignored=false dropped=false signal: terminated
// CHECK-NEXT: segmentation fault NS: ignored=false dropped=false exit status 2
// CHECK-NEXT: segmentation fault IR: ignored=true dropped=false exit status 0
// CHECK-NEXT: segmentation fault INS: ignored=false dropped=false exit status 2
// CHECK-NEXT: segmentation fault -: ignored=false dropped=false exit status 2
// CHECK-NEXT: segmentation fault -NR: ignored=false dropped=false exit status 2
