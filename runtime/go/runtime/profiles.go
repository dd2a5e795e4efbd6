// Of the profiles only that of the CPU is supported. The others are empty, and starting a trace fails.

package runtime

import "unsafe"

// MemProfileRate has no effect.
var MemProfileRate int = 512 * 1024

// A StackRecord is one stack in a profile.
type StackRecord struct{ Stack0 [32]uintptr }

// A MemProfileRecord counts the allocations from one stack.
type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr
}

// A BlockProfileRecord counts the waits at one stack.
type BlockProfileRecord struct {
	Count  int64
	Cycles int64
	StackRecord
}

func (r *StackRecord) Stack() []uintptr         { return upToZero(r.Stack0[:]) }
func (r *MemProfileRecord) Stack() []uintptr    { return upToZero(r.Stack0[:]) }
func (r *MemProfileRecord) InUseBytes() int64   { return r.AllocBytes - r.FreeBytes }
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }

func upToZero(stack []uintptr) []uintptr {
	for i, pc := range stack {
		if pc == 0 {
			return stack[:i]
		}
	}
	return stack
}

func MemProfile(p []MemProfileRecord, inuseZero bool) (n int, ok bool) { return 0, true }
func BlockProfile(p []BlockProfileRecord) (n int, ok bool)             { return 0, true }
func MutexProfile(p []BlockProfileRecord) (n int, ok bool)             { return 0, true }
func GoroutineProfile(p []StackRecord) (n int, ok bool)                { return 0, true }
func ThreadCreateProfile(p []StackRecord) (n int, ok bool)             { return 0, true }

func SetBlockProfileRate(rate int)         {}
func SetMutexProfileFraction(rate int) int { return 0 }

// CPUProfile panics, as it does in gc.
//
// Deprecated: use runtime/pprof.
func CPUProfile() []byte { panic("CPUProfile no longer available") }

func StartTrace() error { return plainError("lowgo does not support execution traces") }
func StopTrace()        {}
func ReadTrace() []byte { return nil }

// The hooks of runtime/pprof. Each slice of records has some element type of internal/profilerecord.

//go:linkname pprof_goroutineProfileWithLabels
func pprof_goroutineProfileWithLabels(_ []byte, _ []unsafe.Pointer) (int, bool) { return 0, true }

//go:linkname pprof_goroutineLeakProfileWithLabels
func pprof_goroutineLeakProfileWithLabels(_ []byte, _ []unsafe.Pointer) (int, bool) { return 0, true }

//go:linkname pprof_memProfileInternal
func pprof_memProfileInternal(_ []byte, _ bool) (int, bool) { return 0, true }

//go:linkname pprof_blockProfileInternal
func pprof_blockProfileInternal(_ []byte) (int, bool) { return 0, true }

//go:linkname pprof_mutexProfileInternal
func pprof_mutexProfileInternal(_ []byte) (int, bool) { return 0, true }

//go:linkname pprof_threadCreateInternal
func pprof_threadCreateInternal(_ []byte) (int, bool) { return 0, true }

//go:linkname pprof_fpunwindExpand
func pprof_fpunwindExpand(to, from []uintptr) int { return copy(to, from) }

//go:linkname pprof_makeProfStack
func pprof_makeProfStack() []uintptr { return make([]uintptr, 128) }

//go:linkname pprof_cyclesPerSecond runtime/pprof.runtime_cyclesPerSecond
func pprof_cyclesPerSecond() int64 { return 1e9 }

//go:linkname pprof_frameStartLine runtime/pprof.runtime_FrameStartLine
func pprof_frameStartLine(f *Frame) int { return locationOf(f.PC + 1).startLine }

//go:linkname pprof_frameSymbolName runtime/pprof.runtime_FrameSymbolName
func pprof_frameSymbolName(f *Frame) string { return f.Function }

//go:linkname pprof_expandFinalInlineFrame runtime/pprof.runtime_expandFinalInlineFrame
func pprof_expandFinalInlineFrame(stack []uintptr) []uintptr { return stack }

//go:linkname pprof_setLabels runtime/pprof.runtime_setProfLabel
func pprof_setLabels(labels unsafe.Pointer) { locals().profileLabels = labels }

//go:linkname pprof_labels runtime/pprof.runtime_getProfLabel
func pprof_labels() unsafe.Pointer { return locals().profileLabels }

//go:linkname pprof_leakCount runtime/pprof.runtime_goroutineleakcount
func pprof_leakCount() int { return 0 }

//go:linkname pprof_findLeaks runtime/pprof.runtime_goroutineLeakGC
func pprof_findLeaks() {}

// The hooks of runtime/trace. As in gc, annotations are dropped while no trace runs.

//go:linkname trace_createTask runtime/trace.userTaskCreate
func trace_createTask(id, parent uint64, name string) {}

//go:linkname trace_endTask runtime/trace.userTaskEnd
func trace_endTask(id uint64) {}

//go:linkname trace_region runtime/trace.userRegion
func trace_region(id, mode uint64, name string) {}

//go:linkname trace_log runtime/trace.userLog
func trace_log(id uint64, category, message string) {}

//go:linkname trace_clockRate runtime/trace.runtime_traceClockUnitsPerSecond
func trace_clockRate() uint64 { return 1e9 }

//go:linkname traceClockNow
func traceClockNow() uint64 { return uint64(nanotime()) }

//go:linkname traceAdvance
func traceAdvance(stop bool) {}
