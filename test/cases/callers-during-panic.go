// A deferred call runs on top of the panicking frames, so runtime.Callers still shows them with their lines.
package main

import (
	"runtime"
	"strings"
)

func pick(s []int, i int) int { return s[i] }

func middle(i int) int {
	return pick(nil, i) + 1
}

func report() {
	pcs := make([]uintptr, 32)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)])
	for more := true; more; {
		var f runtime.Frame
		if f, more = frames.Next(); strings.HasPrefix(f.Function, "main.") {
			println(f.Function, f.Line)
		}
	}
	recover()
}

func main() {
	defer report()
	middle(2)
}

// These come last because the output has line numbers.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
