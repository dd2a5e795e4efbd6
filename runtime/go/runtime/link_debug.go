// The hooks of runtime/debug and internal/godebug.

package runtime

import _ "unsafe"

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
