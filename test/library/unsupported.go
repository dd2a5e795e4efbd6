// What is not supported says so.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"io"
	"runtime/metrics"
	"runtime/trace"
)

func main() {
	// CHECK: {{.*}}lowgo does not support execution traces
	fmt.Println(trace.Start(io.Discard))

	samples := []metrics.Sample{{Name: "/sched/goroutines:goroutines"}, {Name: "/sched/latencies:seconds"}}
	metrics.Read(samples)
	// CHECK-NEXT: 1 true
	fmt.Println(samples[0].Value.Uint64(), samples[1].Value.Kind() == metrics.KindBad)
}
