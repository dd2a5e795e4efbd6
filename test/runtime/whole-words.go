// No copy or clear writes part of a word, which a racing reader could see. A child does them one instruction at a
// time, and after each its parent looks at the memory.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --implicit-check-not=torn
// RUN: %lowgo run -N %s 2>&1 | FileCheck %s --implicit-check-not=torn
// RUN: %lowgo run --cpu native %s 2>&1 | FileCheck %s --implicit-check-not=torn
// CHECK: all whole: true
//
// LLVM's own expansions use no string instruction on bytes, even for processors that are quick at them.
// RUN: %lowgo emit --stage=asm --cpu icelake-server %s | not grep -E 'rep.*(movs|stos)[bwl]'
// RUN: %lowgo emit --stage=asm --cpu x86-64-v4 %s | not grep -E 'rep.*(movs|stos)[bwl]'
// RUN: %lowgo emit --stage=asm -N --cpu znver3 %s | not grep -E 'rep.*(movs|stos)[bwl]'
package main

import (
	"runtime"
	"syscall"
	"unsafe"
)

const room = 270

// Each unit is one byte, repeated. Those in source differ from those in target, and from zero.
var target, source [room]uint64

// unit is the size of the elements that the child is now writing.
var unit = 8

func reset() {
	for i := range target {
		target[i], source[i] = 0x0101010101010101*uint64(1+i%100), 0x0101010101010101*uint64(101+i%100)
	}
}

// watch has the parent step through write, between two stops.
func watch(write func()) {
	reset()
	stop()
	write()
	stop()
}

var child int

func stop() { syscall.RawSyscall(syscall.SYS_TKILL, uintptr(child), uintptr(syscall.SIGUSR1), 0) }

func view[T any](words *[room]uint64, at int) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(words)), unsafe.Sizeof(*words)/unsafe.Sizeof(*new(T)))[at:]
}

//go:noinline
func ofLength[T any](n int) {
	to, from := view[T](&target, 1), view[T](&source, 0)
	watch(func() { copy(to, from[:n]) })
	watch(func() { _ = append(to[:0], from[:n]...) })
	watch(func() { clear(to[:n]) })
	if n < 40 {
		watch(func() { copy(to[1:], to[:n]) })
		watch(func() { copy(to, to[1:][:n]) })
	}
}

//go:noinline
func ofType[T any]() {
	to, from := (*T)(unsafe.Pointer(&target[1])), (*T)(unsafe.Pointer(&source))
	watch(func() { *to = *from })
	watch(func() { *to = *new(T) })
	channel := make(chan T, 1)
	channel <- *from
	watch(func() { *to = <-channel })
	close(channel)
	watch(func() { *to = <-channel })
}

// LLVM makes this loop a memset.
//
//go:noinline
func fill(words []uint64) {
	for i := range words {
		words[i] = 1<<64 - 1
	}
}

func writeAll() {
	for _, n := range []int{1, 2, 3, 5, 9, 17, 33, 261} {
		ofLength[uint64](n)
		watch(func() { fill(target[1:][:n]) })
	}
	ofLength[[8]byte](1)
	ofType[[1]uint64]()
	ofType[[3]uint64]()
	ofType[[13]uint64]()
	ofType[[16]uint64]()
	ofType[[261]uint64]()
	unit = 4
	ofLength[uint32](1)
	ofLength[uint32](7)
	unit = 2
	ofLength[uint16](1)
	ofLength[uint16](3)
}

func peek[T any](memory int, variable *T) {
	syscall.Pread(memory, unsafe.Slice((*byte)(unsafe.Pointer(variable)), unsafe.Sizeof(*variable)), int64(uintptr(unsafe.Pointer(variable))))
}

// isWhole reads the child's variables, which are at the same addresses, into the parent's.
func isWhole(memory int) bool {
	peek(memory, &target)
	peek(memory, &unit)
	bytes := view[byte](&target, 0)
	for i := range bytes {
		if bytes[i] != bytes[i-i%unit] {
			return false
		}
	}
	return true
}

func decimal(n int) string {
	if n == 0 {
		return ""
	}
	return decimal(n/10) + string(rune('0'+n%10))
}

func init() { runtime.LockOSThread() }

func main() {
	if _, isChild := syscall.Getenv("CHILD"); isChild {
		child = syscall.Getpid()
		writeAll()
		return
	}
	child, _ = syscall.ForkExec("/proc/self/exe", []string{"child"},
		&syscall.ProcAttr{Env: []string{"CHILD=1"}, Sys: &syscall.SysProcAttr{Ptrace: true}})
	var status syscall.WaitStatus
	syscall.Wait4(child, &status, 0, nil)
	memory, _ := syscall.Open("/proc/"+decimal(child)+"/mem", syscall.O_RDONLY, 0)
	stops, steps := 0, 0
	for reported := 0; status.Stopped(); syscall.Wait4(child, &status, 0, nil) {
		if status.StopSignal() == syscall.SIGUSR1 {
			stops++
		}
		if stops%2 == 0 {
			syscall.PtraceCont(child, 0)
			continue
		}
		if steps++; reported != stops && !isWhole(memory) {
			println("torn in write", stops/2)
			reported = stops
		}
		syscall.PtraceSingleStep(child)
	}
	println("all whole:", status.ExitStatus() == 0 && stops > 100 && steps > stops && target[room-1] != 0)
}
