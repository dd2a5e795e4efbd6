// For process 1 of a container the kernel drops any signal without a handler. So the signals that end a program
// have one, and it ends the program itself if raising the signal again does not.
// RUN: %lowgo build -o %t %s && env --default-signal %t 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"syscall"
	"unsafe"
)

func hasHandler(s syscall.Signal) bool {
	var action [4]uintptr
	syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(s), 0, uintptr(unsafe.Pointer(&action)), 8, 0, 0)
	return action[0] > 1
}

// endsProcessOne falls back on looking at the handler where namespaces are not allowed.
func endsProcessOne(s syscall.Signal) bool {
	child, err := syscall.ForkExec("/proc/self/exe", []string{"child"}, &syscall.ProcAttr{
		Env: []string{"SIGNAL=" + string(rune(s))},
		Sys: &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID},
	})
	if err != nil {
		return hasHandler(s)
	}
	var status syscall.WaitStatus
	syscall.Wait4(child, &status, 0, nil)
	return status.ExitStatus() == 2
}

func main() {
	if number, isChild := syscall.Getenv("SIGNAL"); isChild {
		syscall.Tgkill(syscall.Getpid(), syscall.Gettid(), syscall.Signal(number[0]))
		return
	}
	// CHECK: true true true
	println(endsProcessOne(syscall.SIGTERM), endsProcessOne(syscall.SIGINT), endsProcessOne(syscall.SIGHUP))
}
