// A wild pointer and SIGQUIT both end with tracebacks.
// RUN: %lowgo build -o %t %s
// RUN: (%t fault; echo "status $?") 2>&1 | FileCheck %s --check-prefix=FAULT
// RUN: (%t quit; echo "status $?") 2>&1 | FileCheck %s --check-prefix=QUIT
package main

import (
	"os"
	"syscall"
	"time"
	"unsafe"
)

// FAULT:      unexpected fault address 0xdead0000
// FAULT-NEXT: fatal error: fault
// FAULT-NEXT: [signal SIGSEGV: segmentation violation
// FAULT:      main.main(
// FAULT:      status 2

// QUIT:      SIGQUIT: quit
// QUIT:      [chan receive]:
// QUIT-NEXT: main.wait(
// QUIT:      status 2

var wild uintptr = 0xdead0000

func wait(forever chan int) { <-forever }

func main() {
	if os.Args[1] == "fault" {
		println(*(*int)(unsafe.Pointer(wild)))
	}
	go wait(make(chan int))
	time.Sleep(100 * time.Millisecond)
	syscall.Kill(os.Getpid(), syscall.SIGQUIT)
	time.Sleep(time.Hour)
}
