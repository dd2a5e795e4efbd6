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

	// A metric that is listed can be read.
	for _, listed := range metrics.All() {
		sample := []metrics.Sample{{Name: listed.Name}}
		if metrics.Read(sample); sample[0].Value.Kind() != listed.Kind {
			fmt.Println("cannot read", listed.Name)
		} else if listed.Name == "/gc/gogc:percent" {
			// CHECK-NEXT: GOGC is 100
			// CHECK-NOT:  cannot read{{.*}}
			fmt.Println("GOGC is", sample[0].Value.Uint64())
		}
	}
}
