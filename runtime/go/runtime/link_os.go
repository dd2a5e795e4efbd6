// The hooks of syscall, os and os/signal, over services/Process.cpp and services/Signals.cpp.

package runtime

import "unsafe"

// A systemCallWords is a system call's number and arguments.
type systemCallWords [7]uintptr

// systemCall returns the kernel's result, with a failure as a negative errno.
//
//go:linkname systemCall lowgo_systemCall
//go:noescape
func systemCall(words *systemCallWords) int

//go:linkname systemCallOnAllThreads lowgo_systemCallOnAllThreads
//go:noescape
func systemCallOnAllThreads(words *systemCallWords) int

//go:linkname exit lowgo_exit
func exit(status int)

//go:linkname beforeFork lowgo_beforeFork
func beforeFork()

//go:linkname afterFork lowgo_afterFork
func afterFork()

//go:linkname afterForkInChild lowgo_afterForkInChild
func afterForkInChild()

//go:linkname write
func write(fd uintptr, data unsafe.Pointer, size int32) int32 {
	const sysWrite = 1
	written := systemCall(&systemCallWords{sysWrite, fd, uintptr(data), uintptr(size)})
	KeepAlive(data)
	return int32(written)
}

//go:linkname fcntl
func fcntl(fd, command, argument int32) (result, errno int32) {
	const sysFcntl = 72
	r := systemCall(&systemCallWords{sysFcntl, uintptr(fd), uintptr(command), uintptr(argument)})
	if r < 0 {
		return -1, int32(-r)
	}
	return int32(r), 0
}

// vgetrandom declines, so that the library makes the system call.
//
//go:linkname vgetrandom
func vgetrandom(buffer []byte, flags uint32) (result int, supported bool) { return -1, false }

//go:linkname syscall_onAllThreads syscall.runtime_doAllThreadsSyscall
func syscall_onAllThreads(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, errno uintptr) {
	result := systemCallOnAllThreads(&systemCallWords{trap, a1, a2, a3, a4, a5, a6})
	if result < 0 && result >= -4095 {
		return ^uintptr(0), 0, uintptr(-result)
	}
	return uintptr(result), 0, 0
}

//go:linkname syscall_callC syscall.cgocaller
func syscall_callC(unsafe.Pointer, ...uintptr) uintptr {
	panic(plainError("lowgo does not support cgo"))
}

//go:linkname syscall_exit syscall.Exit
func syscall_exit(status int) { exit(status) }

//go:linkname syscall_pageSize syscall.Getpagesize
func syscall_pageSize() int { return 4096 }

//go:linkname syscall_beforeFork syscall.runtime_BeforeFork
func syscall_beforeFork() { beforeFork() }

//go:linkname syscall_afterFork syscall.runtime_AfterFork
func syscall_afterFork() { afterFork() }

//go:linkname syscall_afterForkInChild syscall.runtime_AfterForkInChild
func syscall_afterForkInChild() { afterForkInChild() }

// Linux's execve copes with threads that start meanwhile, so there is nothing to prepare.

//go:linkname syscall_beforeExec syscall.runtime_BeforeExec
func syscall_beforeExec() {}

//go:linkname syscall_afterExec syscall.runtime_AfterExec
func syscall_afterExec() {}

//go:linkname syscall_environment syscall.runtime_envs
func syscall_environment() []string {
	return collect(func(i int) string { return environmentEntry(i) })
}

//go:linkname syscall_setenv syscall.runtimeSetenv
func syscall_setenv(key, value string) {
	if key == "GODEBUG" {
		settings.update(value)
	}
}

//go:linkname syscall_unsetenv syscall.runtimeUnsetenv
func syscall_unsetenv(key string) { syscall_setenv(key, "") }

//go:linkname syscall_clearenv syscall.runtimeClearenv
func syscall_clearenv(unsafe.Pointer) { settings.update("") }

//go:linkname os_arguments os.runtime_args
func os_arguments() []string { return collect(func(i int) string { return argument(i) }) }

// os_beforeExit has nothing to do: it serves gc's race detector and coverage counters.
//
//go:linkname os_beforeExit os.runtime_beforeExit
func os_beforeExit(status int) {}

// These two matter only on Android.

//go:linkname os_ignoreSIGSYS os.ignoreSIGSYS
func os_ignoreSIGSYS() {}

//go:linkname os_restoreSIGSYS os.restoreSIGSYS
func os_restoreSIGSYS() {}

// The values of services::Disposition.
const (
	signalDefault = iota
	signalNotify
	signalIgnore
)

//go:linkname setDisposition lowgo_setDisposition
func setDisposition(signal, disposition int)

//go:linkname isSignalIgnored lowgo_isSignalIgnored
func isSignalIgnored(signal int) bool

//go:linkname receiveSignal lowgo_receiveSignal
func receiveSignal() int

//go:linkname areSignalsIdle lowgo_areSignalsIdle
func areSignalsIdle() bool

//go:linkname brokenPipe lowgo_brokenPipe
func brokenPipe()

//go:linkname os_brokenPipe os.sigpipe
func os_brokenPipe() { brokenPipe() }

//go:linkname signal_enable os/signal.signal_enable
func signal_enable(signal uint32) { setDisposition(int(signal), signalNotify) }

//go:linkname signal_disable os/signal.signal_disable
func signal_disable(signal uint32) { setDisposition(int(signal), signalDefault) }

//go:linkname signal_ignore os/signal.signal_ignore
func signal_ignore(signal uint32) { setDisposition(int(signal), signalIgnore) }

//go:linkname signal_ignored os/signal.signal_ignored
func signal_ignored(signal uint32) bool { return isSignalIgnored(int(signal)) }

//go:linkname signal_receive os/signal.signal_recv
func signal_receive() uint32 { return uint32(receiveSignal()) }

//go:linkname signal_waitUntilIdle os/signal.signalWaitUntilIdle
func signal_waitUntilIdle() {
	for !areSignalsIdle() {
		Gosched()
	}
}
