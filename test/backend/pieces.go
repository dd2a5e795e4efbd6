// A function that is cut into pieces behaves as one, and shows as one frame.
// RUN: %lowgo run %s > %t.whole
// RUN: FileCheck %s < %t.whole
// RUN: for size in 1 5 40; do env LOWGO_PIECESTRESS=$size LOWGO_GCSTRESS=10 %lowgo run %s | diff %t.whole -; done
// RUN: env LOWGO_PIECESTRESS=5 %lowgo run -g -O2 %s | diff %t.whole -
package main

import (
	"fmt"
	"path"
	"runtime"
)

//go:noinline
func printCallers() {
	counters := make([]uintptr, 16)
	frames := runtime.CallersFrames(counters[:runtime.Callers(2, counters)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if path.Base(frame.File) == "pieces.go" {
			fmt.Print(frame.Function, ":", frame.Line, " ")
		}
	}
	fmt.Println()
}

func machine(input string) (steps int, trail []string) {
	state, at := &[1]int{}, 0
	defer func() {
		// CHECK: main.machine.func1:[[@LINE+1]] main.machine:[[@LINE+8]] main.main:{{[0-9]+ $}}
		printCallers()
		trail = append(trail, fmt.Sprint(recover(), state[0]))
	}()
next:
	steps++
	for turn := 0; turn < 2 && (at < 3 || turn == 0); turn++ {
		before := fmt.Sprint(at)
		switch input[at] {
		case 'a', 'c', 'e':
			state[0] += turn
		case 'b', 'd':
			at++
			goto next
		default:
			trail = append(trail, before)
		}
		at++
	}
	goto next
}

func main() {
	// CHECK: 6 [2 5 runtime error: index out of range [6] with length 6 0]
	fmt.Println(machine("abxcdy"))
	// CHECK: main.main:[[@LINE+1]] {{$}}
	printCallers()
}
