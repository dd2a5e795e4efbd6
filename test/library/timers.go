// A timer's channel acts as if it had no buffer, and timers, tickers and AfterFunc fire.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"time"
)

func isReady(c <-chan time.Time) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func main() {
	// CHECK: due at once true
	fmt.Println("due at once", isReady(time.After(0)))

	timer := time.NewTimer(time.Microsecond)
	time.Sleep(time.Millisecond)
	// CHECK-NEXT: 0 0 true false
	fmt.Println(len(timer.C), cap(timer.C), timer.Reset(time.Hour), isReady(timer.C))

	start := time.Now()
	ticker := time.NewTicker(time.Millisecond)
	first, second := <-ticker.C, <-ticker.C
	// CHECK-NEXT: true true true
	fmt.Println(first.Sub(start) >= time.Millisecond, second.After(first), second.Round(0).Sub(start).Abs() < time.Minute)

	// A Reset reaches a goroutine that is waiting already.
	time.AfterFunc(time.Millisecond, func() { timer.Reset(time.Millisecond) })
	<-timer.C
	// CHECK-NEXT: false
	fmt.Println(timer.Stop())
}
