// The hooks of runtime/metrics, and the counters that internal/godebug keeps for it.

package runtime

import "unsafe"

//go:linkname gcPercent lowgo_gcPercent
func gcPercent() int

// A counter is a metric that the library keeps.
type counter struct {
	name string
	read func() uint64
}

var (
	counters     []counter
	countersLock = mutex{available: 1}
)

//go:linkname godebug_registerMetric internal/godebug.registerMetric
func godebug_registerMetric(name string, read func() uint64) {
	countersLock.lock()
	defer countersLock.unlock()
	counters = append(counters, counter{name, read})
}

// A sample is a metrics.Sample.
type sample struct {
	name   string
	kind   int
	scalar uint64
	_      unsafe.Pointer
}

// metrics_read gives the metrics that lowgo lacks the kind metrics.KindBad.
//
//go:linkname metrics_read runtime/metrics.runtime_readMetrics
func metrics_read(first *sample, count, _ int) {
	const kindBad, kindUint64 = 0, 1
	stats := new(MemStats)
	ReadMemStats(stats)
	samples := unsafe.Slice(first, count)
	for i := range samples {
		s := &samples[i]
		s.kind = kindBad
		if value, known := metric(s.name, stats); known {
			s.kind, s.scalar = kindUint64, value
		}
	}
}

func metric(name string, stats *MemStats) (value uint64, known bool) {
	switch name {
	case "/gc/cycles/total:gc-cycles":
		return uint64(stats.NumGC), true
	case "/gc/cycles/forced:gc-cycles":
		return uint64(stats.NumForcedGC), true
	case "/gc/cycles/automatic:gc-cycles":
		return uint64(stats.NumGC - stats.NumForcedGC), true
	case "/gc/heap/allocs:bytes":
		return stats.TotalAlloc, true
	case "/gc/heap/allocs:objects":
		return stats.Mallocs, true
	case "/gc/heap/frees:bytes":
		return stats.TotalAlloc - stats.HeapAlloc, true
	case "/gc/heap/frees:objects":
		return stats.Frees, true
	case "/gc/heap/goal:bytes":
		return stats.NextGC, true
	case "/gc/heap/objects:objects":
		return stats.HeapObjects, true
	case "/gc/heap/tiny/allocs:objects":
		return 0, true // lowgo never packs several objects into one.
	case "/gc/gogc:percent":
		return uint64(gcPercent()), true
	case "/gc/gomemlimit:bytes":
		return uint64(setMemoryLimit(-1)), true
	case "/memory/classes/heap/objects:bytes":
		return stats.HeapAlloc, true
	case "/memory/classes/heap/unused:bytes":
		return stats.HeapInuse - min(stats.HeapAlloc, stats.HeapInuse), true
	case "/memory/classes/heap/free:bytes":
		return stats.HeapIdle - stats.HeapReleased, true
	case "/memory/classes/heap/released:bytes":
		return stats.HeapReleased, true
	case "/memory/classes/heap/stacks:bytes":
		return stats.StackInuse, true
	case "/memory/classes/total:bytes":
		return stats.Sys, true
	case "/sched/gomaxprocs:threads":
		return uint64(GOMAXPROCS(0)), true
	case "/sched/goroutines:goroutines":
		return uint64(NumGoroutine()), true
	}
	return readCounter(name)
}

func readCounter(name string) (value uint64, known bool) {
	countersLock.lock()
	defer countersLock.unlock()
	for _, c := range counters {
		if c.name == name {
			return c.read(), true
		}
	}
	// A setting's counter is registered when it first counts.
	const prefix = "/godebug/non-default-behavior/"
	return 0, len(name) > len(prefix) && name[:len(prefix)] == prefix
}
