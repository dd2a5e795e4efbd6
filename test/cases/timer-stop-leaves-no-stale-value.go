// After Stop or Reset returns, a timer's channel delivers no value from before the call.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

import "time"

func pending(t *time.Timer) bool {
	select {
	case <-t.C:
		return true
	default:
		return false
	}
}

func main() {
	t := time.NewTimer(time.Millisecond)
	time.Sleep(10 * time.Millisecond)
	println(len(t.C), cap(t.C), t.Stop(), pending(t))
	t.Reset(time.Millisecond)
	time.Sleep(10 * time.Millisecond)
	println(t.Reset(time.Hour), pending(t))
	t.Reset(0)
	<-t.C
	println(t.Stop(), pending(t))
}
