// A run that never ends is a failure of --explore, and does not hang it.
// RUN: not %lowgo run --explore 1 --seed 7 --explore-timeout 1 %s 2>&1 | FileCheck %s
// CHECK: goroutine 1 [sleep]
// CHECK: lowgo: seed 7 failed, on run 1 of 1: it did not end within --explore-timeout
package main

import "time"

func main() {
	time.Sleep(1<<63 - 1)
}
