// Lookups and assignments for the commonest keys, with the hash inlined where the library calls through the
// descriptor. Whatever has to grow or tidy a table is left to the library. The helpers
// that can panic are marked as wrappers, so that tracebacks go straight to the program's line, as gc's do.

package maps

import (
	"internal/abi"
	"unsafe"
)

// A plainKey is a string, or stands for any key of that size that is compared as bytes.
type plainKey interface{ uint32 | uint64 | string }

// hashBytes is what the descriptor's hasher comes down to for these keys.
//
//go:linkname hashBytes lowgo_memhash
//go:noescape
func hashBytes(data unsafe.Pointer, seed, size uintptr) uintptr

//go:lowgo_inline
func hashOf[K plainKey](key K, seed uintptr) uintptr {
	if unsafe.Sizeof(key) == unsafe.Sizeof("") {
		text := *(*string)(unsafe.Pointer(&key))
		return hashBytes(unsafe.Pointer(unsafe.StringData(text)), seed, uintptr(len(text)))
	}
	return hashBytes(unsafe.Pointer(&key), seed, unsafe.Sizeof(key))
}

// sameKey compares short strings in place, as two pieces that may overlap.
//
//go:lowgo_inline
func sameKey[K plainKey](a, b K) bool {
	if unsafe.Sizeof(a) != unsafe.Sizeof("") {
		return a == b
	}
	x, y := *(*string)(unsafe.Pointer(&a)), *(*string)(unsafe.Pointer(&b))
	switch n := len(x); {
	case n != len(y):
		return false
	case n == 0 || n > 16:
		return x == y
	case n >= 8:
		return difference[uint64](x, y, 0)|difference[uint64](x, y, n-8) == 0
	case n >= 4:
		return difference[uint32](x, y, 0)|difference[uint32](x, y, n-4) == 0
	default:
		return (x[0]^y[0])|(x[n/2]^y[n/2])|(x[n-1]^y[n-1]) == 0
	}
}

//go:lowgo_inline
func difference[Piece uint32 | uint64](x, y string, offset int) Piece {
	return *(*Piece)(unsafe.Add(unsafe.Pointer(unsafe.StringData(x)), offset)) ^
		*(*Piece)(unsafe.Add(unsafe.Pointer(unsafe.StringData(y)), offset))
}

// A probe is the outcome of a search.
type probe struct {
	slot  unsafe.Pointer // Nil if the key is absent.
	last  groupReference // Where the search ended.
	table *table         // Nil in a map that is still a single group.
}

// search needs a map that has a group. The first candidate in the first group nearly always settles it, and
// that much needs no loop.
//
//go:lowgo_inline
func search[K plainKey](typ *abi.MapType, m *Map, key K, hash uintptr) (p probe) {
	p.last.data = m.dirPtr
	if m.dirLen > 0 {
		p.table = m.directoryAt(m.directoryIndex(hash))
		p.last = p.table.groups.group(typ, uint64(h1(hash))&p.table.groups.lengthMask)
	}
	if match := p.last.ctrls().matchH2(h2(hash)); match != 0 {
		if p.slot = p.last.key(typ, match.first()); sameKey(*(*K)(p.slot), key) {
			return p
		}
	} else if p.endsHere() {
		return p
	}
	return searchFully(typ, key, hash, p.last, p.table)
}

func (p probe) endsHere() bool { return p.last.ctrls().matchEmpty() != 0 || p.table == nil }

//go:noinline
func searchFully[K plainKey](typ *abi.MapType, key K, hash uintptr, first groupReference, t *table) probe {
	p := probe{last: first, table: t}
	var sequence probeSeq
	if t != nil {
		sequence = makeProbeSeq(h1(hash), t.groups.lengthMask)
	}
	for {
		for match := p.last.ctrls().matchH2(h2(hash)); match != 0; match = match.removeFirst() {
			if slot := p.last.key(typ, match.first()); sameKey(*(*K)(slot), key) {
				p.slot = slot
				return p
			}
		}
		if p.endsHere() {
			return p
		}
		sequence = sequence.next()
		p.last = t.groups.group(typ, sequence.offset)
	}
}

// setWriting sets the flag by which racing goroutines notice a writer. LLVM would drop a plain store that
// the next one undoes.
//
//go:linkname setWriting lowgo_storeVolatile
//go:noescape
func setWriting(flag *uint8, value uintptr)

//go:lowgo_inline
//go:lowgo_wrapper
func access[K plainKey](typ *abi.MapType, m *Map, key K) (unsafe.Pointer, bool) {
	if m != nil && m.used != 0 {
		if m.writing != 0 {
			fatal("concurrent map read and map write")
			panic(nil) // Not reached. It tells the compiler so.
		}
		if p := search(typ, m, key, hashOf(key, m.seed)); p.slot != nil {
			return unsafe.Add(p.slot, typ.ElemOff), true
		}
	}
	return unsafe.Pointer(&zeroVal), false
}

// assign leaves it to the library to report another writer.
//
//go:lowgo_inline
//go:lowgo_wrapper
func assign[K plainKey](typ *abi.MapType, m *Map, key K) unsafe.Pointer {
	if m == nil || m.dirPtr == nil || m.writing != 0 {
		return assignSlowly(typ, m, key)
	}
	setWriting(&m.writing, 1)
	hash := hashOf(key, m.seed)
	p := search(typ, m, key, hash)
	if p.slot == nil {
		empty := p.last.ctrls().matchEmpty()
		if empty == 0 || p.table != nil && p.table.growthLeft == 0 {
			setWriting(&m.writing, 0)
			return assignSlowly(typ, m, key)
		}
		p.slot = p.last.key(typ, empty.first())
		*(*K)(p.slot) = key
		p.last.ctrls().set(empty.first(), ctrl(h2(hash)))
		m.used++
		if p.table != nil {
			p.table.used++
			p.table.growthLeft--
		}
	}
	setWriting(&m.writing, 0)
	return unsafe.Add(p.slot, typ.ElemOff)
}

//go:noinline
//go:lowgo_wrapper
func assignSlowly[K plainKey](typ *abi.MapType, m *Map, key K) unsafe.Pointer {
	if m == nil {
		panic(errNilAssign)
	}
	return m.PutSlot(typ, abi.NoEscape(unsafe.Pointer(&key)))
}

//go:linkname runtime_mapaccess2_fast32 runtime.mapaccess2_fast32
func runtime_mapaccess2_fast32(typ *abi.MapType, m *Map, key uint32) (unsafe.Pointer, bool) {
	return access(typ, m, key)
}

//go:linkname runtime_mapaccess2_fast64 runtime.mapaccess2_fast64
func runtime_mapaccess2_fast64(typ *abi.MapType, m *Map, key uint64) (unsafe.Pointer, bool) {
	return access(typ, m, key)
}

//go:linkname runtime_mapaccess2_faststr runtime.mapaccess2_faststr
func runtime_mapaccess2_faststr(typ *abi.MapType, m *Map, key string) (unsafe.Pointer, bool) {
	return access(typ, m, key)
}

//go:linkname runtime_mapassign_fast32 runtime.mapassign_fast32
func runtime_mapassign_fast32(typ *abi.MapType, m *Map, key uint32) unsafe.Pointer {
	return assign(typ, m, key)
}

//go:linkname runtime_mapassign_fast64 runtime.mapassign_fast64
func runtime_mapassign_fast64(typ *abi.MapType, m *Map, key uint64) unsafe.Pointer {
	return assign(typ, m, key)
}

//go:linkname runtime_mapassign_faststr runtime.mapassign_faststr
func runtime_mapassign_faststr(typ *abi.MapType, m *Map, key string) unsafe.Pointer {
	return assign(typ, m, key)
}
