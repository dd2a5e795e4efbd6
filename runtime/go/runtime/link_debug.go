// The hooks of runtime/debug, runtime/metrics and internal/godebug.

package runtime

import "unsafe"

// Each of these returns the previous setting.

//go:linkname setGCPercent lowgo_setGCPercent
func setGCPercent(percent int) int

//go:linkname setMemoryLimit lowgo_setMemoryLimit
func setMemoryLimit(bytes int64) int64

//go:linkname setMaxStack lowgo_setMaxStack
func setMaxStack(bytes int) int

//go:linkname setMaxThreads lowgo_setMaxThreads
func setMaxThreads(count int) int

//go:linkname setPanicOnFault lowgo_setPanicOnFault
func setPanicOnFault(panics bool) bool

//go:linkname setCrashOutput lowgo_setCrashOutput
func setCrashOutput(fd int) int

//go:linkname setTraceback lowgo_setTraceback
//go:noescape
func setTraceback(level string)

//go:linkname freeOSMemory lowgo_freeOSMemory
func freeOSMemory()

//go:linkname debug_setGCPercent runtime/debug.setGCPercent
func debug_setGCPercent(percent int32) int32 { return int32(setGCPercent(max(int(percent), -1))) }

//go:linkname debug_setMemoryLimit runtime/debug.setMemoryLimit
func debug_setMemoryLimit(bytes int64) int64 { return setMemoryLimit(bytes) }

//go:linkname debug_setMaxStack runtime/debug.setMaxStack
func debug_setMaxStack(bytes int) int { return setMaxStack(bytes) }

//go:linkname debug_setMaxThreads runtime/debug.setMaxThreads
func debug_setMaxThreads(count int) int { return setMaxThreads(count) }

//go:linkname debug_setTraceback runtime/debug.SetTraceback
func debug_setTraceback(level string) { setTraceback(level) }

//go:linkname setCrashFD
func setCrashFD(fd uintptr) uintptr { return uintptr(setCrashOutput(int(fd))) }

//go:linkname debug_freeOSMemory runtime/debug.freeOSMemory
func debug_freeOSMemory() { freeOSMemory() }

//go:linkname debug_setPanicOnFault runtime/debug.setPanicOnFault
func debug_setPanicOnFault(panics bool) bool { return setPanicOnFault(panics) }

//go:linkname debug_writeHeapDump runtime/debug.WriteHeapDump
func debug_writeHeapDump(fd uintptr) { panicPlain("lowgo does not support heap dumps") }

//go:linkname debug_moduleInfo runtime/debug.modinfo
func debug_moduleInfo() string {
	const marker = "0123456789abcdef" // The caller strips 16 bytes from each end.
	return marker + programText(moduleInfo) + marker
}

// debug_readGCStats lists the recent pauses, newest first, then their ends, then three totals.
//
//go:linkname debug_readGCStats runtime/debug.readGCStats
func debug_readGCStats(result *[]uint64) {
	stats := new(MemStats)
	ReadMemStats(stats)
	values := (*result)[:0]
	for _, history := range [...]*[256]uint64{&stats.PauseNs, &stats.PauseEnd} {
		for age := range min(stats.NumGC, 256) {
			values = append(values, history[(stats.NumGC-1-age)%256])
		}
	}
	*result = append(values, stats.LastGC, uint64(stats.NumGC), stats.PauseTotalNs)
}

//go:linkname godebug_setUpdate internal/godebug.setUpdate
func godebug_setUpdate(notify func(defaults, environment string)) {
	settings.notify = notify
	settings.update(settings.environment)
}

// godebug_setCounterFactory has nothing to do: the runtime does not count uses of its own settings.
//
//go:linkname godebug_setCounterFactory internal/godebug.setNewIncNonDefault
func godebug_setCounterFactory(func(string) func()) {}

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
	case "/gc/gomemlimit:bytes":
		return uint64(setMemoryLimit(-1)), true
	case "/memory/classes/heap/objects:bytes":
		return stats.HeapAlloc, true
	case "/memory/classes/total:bytes":
		return stats.Sys, true
	case "/sched/gomaxprocs:threads":
		return uint64(GOMAXPROCS(0)), true
	case "/sched/goroutines:goroutines":
		return uint64(NumGoroutine()), true
	}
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
