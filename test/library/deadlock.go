// A deadlock is reported once no timer can wake anyone, although a ticker that nobody waits for still runs.
// RUN: not %lowgo run %s 2>&1 | FileCheck %s
package main

import (
	"fmt"
	"sync"
	"time"
)

func main() {
	ticker := time.NewTicker(time.Millisecond)
	defer ticker.Stop()
	<-ticker.C

	var group sync.WaitGroup
	group.Add(1)
	// CHECK: the last timer
	time.AfterFunc(20*time.Millisecond, func() { fmt.Println("the last timer") })
	// CHECK-NEXT: fatal error: all goroutines are asleep - deadlock!
	// CHECK: goroutine 1 [sync.WaitGroup.Wait]:
	// CHECK: deadlock.go:[[@LINE+1]]
	group.Wait()
}
