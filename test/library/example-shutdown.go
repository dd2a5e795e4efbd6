// The example finishes when left alone, and shuts down cleanly when interrupted.
// RUN: %lowgo build -o %t.example %examples/shutdown/main.go
// RUN: %t.example -work=10ms 2>&1 | FileCheck %s --check-prefix=ALONE
// RUN: %lowgo run %s %t.example | FileCheck %s
package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// ALONE: INFO working for=10ms
// ALONE-NEXT: INFO finished

func main() {
	example := exec.Command(os.Args[1], "-work=1h")
	log, _ := example.StderrPipe()
	if err := example.Start(); err != nil {
		panic(err)
	}
	// CHECK: INFO working
	// CHECK-NEXT: INFO shutting down cause="interrupt signal received"
	for lines := bufio.NewScanner(log); lines.Scan(); {
		fmt.Println(lines.Text())
		if strings.Contains(lines.Text(), "working") {
			example.Process.Signal(os.Interrupt)
		}
	}
	// CHECK-NEXT: exit: <nil>
	fmt.Println("exit:", example.Wait())
}
