// The API for the heap and the collector.

package runtime

import "unsafe"

// maxAllocation is heap::maxAllocationBytes.
const maxAllocation = 1 << 48

//go:linkname newobject lowgo_newobject
func newobject(size uintptr, hasPointers bool) unsafe.Pointer

//go:linkname collectGarbage lowgo_collectGarbage
func collectGarbage()

//go:linkname readMemStats lowgo_readMemStats
//go:noescape
func readMemStats(stats *MemStats)

// GC collects garbage and returns when that is done.
func GC() { collectGarbage() }

// MemStats describes the heap. The fields mean what they do in gc. Those that describe gc's own data
// structures (Lookups, MSpan..., MCache..., BuckHashSys, GCSys, OtherSys and BySize) stay zero.
// services/Memory.cpp fills it in, and repeats the layout.
type MemStats struct {
	Alloc, TotalAlloc, Sys, Lookups, Mallocs, Frees                    uint64
	HeapAlloc, HeapSys, HeapIdle, HeapInuse, HeapReleased, HeapObjects uint64
	StackInuse, StackSys, MSpanInuse, MSpanSys, MCacheInuse, MCacheSys uint64
	BuckHashSys, GCSys, OtherSys, NextGC, LastGC, PauseTotalNs         uint64

	PauseNs, PauseEnd  [256]uint64
	NumGC, NumForcedGC uint32
	GCCPUFraction      float64
	EnableGC, DebugGC  bool

	BySize [61]struct {
		Size           uint32
		Mallocs, Frees uint64
	}
}

// ReadMemStats fills in m.
func ReadMemStats(m *MemStats) {
	*m = MemStats{EnableGC: true}
	readMemStats(m)
}

// A Pinner keeps objects alive and in place. Objects never move, so a reference is enough.
type Pinner struct{ pinned *[]unsafe.Pointer }

// Pin keeps the object that pointer points at until Unpin.
func (p *Pinner) Pin(pointer any) {
	e := unpack(pointer)
	if e.typ == nil {
		panicError("runtime.Pinner: argument is nil")
	}
	if e.typ.kind != kindPointer && e.typ.kind != kindUnsafePointer {
		panicError("runtime.Pinner: argument is not a pointer: " + e.typ.String())
	}
	if p.pinned == nil {
		p.pinned = new([]unsafe.Pointer)
	}
	*p.pinned = append(*p.pinned, e.data)
}

// Unpin lets go of everything that p has pinned.
func (p *Pinner) Unpin() { p.pinned = nil }
