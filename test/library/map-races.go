// Goroutines that race on a map end the program with gc's message, even if the writer adds no key.
// RUN: %lowgo build -o %t %s
// RUN: (GOMAXPROCS=2 timeout 300 %t write; echo "status $?") 2>&1 | FileCheck %s -DRACE=writes
// RUN: (GOMAXPROCS=2 timeout 300 %t read; echo "status $?") 2>&1 | FileCheck %s -DRACE="read and map write"
// RUN: (GOMAXPROCS=2 timeout 300 %t iterate; echo "status $?") 2>&1 | FileCheck %s -DRACE="iteration and map write"
package main

import "os"

// CHECK:     fatal error: concurrent map [[RACE]]
// CHECK-NOT: maps.{{assign|access}}
// CHECK:     status 2

const keys = 64

var (
	counts = map[int]int{}
	sum    int
)

func write() {
	for key := range keys {
		counts[key]++
	}
}

func read() {
	for key := range keys {
		sum += counts[key]
	}
}

func iterate() {
	for _, count := range counts {
		sum += count
	}
}

func repeat(action func()) {
	for {
		action()
	}
}

func main() {
	write()
	go repeat(write)
	repeat(map[string]func(){"write": write, "read": read, "iterate": iterate}[os.Args[1]])
}
