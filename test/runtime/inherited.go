// A parent that closed the standard descriptors or ignored SIGCHLD does not upset the program.
// RUN: %lowgo build -o %t %s
// RUN: (trap '' CHLD; exec %t <&- >&-) 2>&1 | FileCheck %s --match-full-lines
package main

import "syscall"

func main() {
	descriptor, _ := syscall.Open(".", syscall.O_RDONLY, 0)
	// CHECK: a new file is beyond the standard ones: true
	println("a new file is beyond the standard ones:", descriptor > 2)

	child, _ := syscall.ForkExec("/bin/sh", []string{"sh", "-c", "exit 7"}, nil)
	var status syscall.WaitStatus
	syscall.Wait4(child, &status, 0, nil)
	// CHECK-NEXT: the child's status: 7
	println("the child's status:", status.ExitStatus())
}
