// In a bubble time moves only when every goroutine waits, and a deadlock panics.
// RUN: rm -rf %t && mkdir %t && cp %s %t/bubble_test.go
// RUN: %lowgo test -v %t/bubble_test.go | FileCheck %s
package bubble

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// CHECK: 2000-01-02 00:00:00 +0000 UTC after 23 ticks
// CHECK: PASS: TestClock
func TestClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 24*time.Hour)
		defer cancel()
		ticks := 0
		var group sync.WaitGroup
		group.Go(func() {
			for ticker := time.Tick(61 * time.Minute); ; ticks++ {
				select {
				case <-ticker:
				case <-ctx.Done():
					return
				}
			}
		})
		group.Wait()
		t.Log(time.Now().UTC(), "after", ticks, "ticks")
	})
}

// CHECK: settled true
// CHECK: deadlock: main bubble goroutine has exited but blocked goroutines remain
// CHECK: PASS: TestWait
func TestWait(t *testing.T) {
	defer func() { t.Log(recover()) }()
	synctest.Test(t, func(t *testing.T) {
		settled := false
		go func() {
			settled = true
			<-make(chan int)
		}()
		synctest.Wait()
		t.Log("settled", settled)
	})
}
