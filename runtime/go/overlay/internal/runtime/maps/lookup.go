// Lookups and assignments for the commonest keys, with the hash inlined where the library calls through the
// descriptor. Whatever has to grow or tidy a table is left to the library.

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

// A probe is the outcome of a search.
type probe struct {
	slot  unsafe.Pointer // Nil if the key is absent.
	last  groupReference // Where the search ended.
	table *table         // Nil in a map that is still a single group.
}

// search needs a map that has a group.
//
//go:lowgo_inline
func search[K plainKey](typ *abi.MapType, m *Map, key K, hash uintptr) (p probe) {
	groups := groupsReference{data: m.dirPtr}
	if m.dirLen > 0 {
		p.table = m.directoryAt(m.directoryIndex(hash))
		groups = p.table.groups
	}
	for seq := makeProbeSeq(h1(hash), groups.lengthMask); ; seq = seq.next() {
		p.last = groups.group(typ, seq.offset)
		controls := *p.last.ctrls()
		for match := controls.matchH2(h2(hash)); match != 0; match = match.removeFirst() {
			if slot := p.last.key(typ, match.first()); *(*K)(slot) == key {
				p.slot = slot
				return p
			}
		}
		if controls.matchEmpty() != 0 || p.table == nil {
			return p
		}
	}
}

//go:lowgo_inline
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

//go:lowgo_inline
func assign[K plainKey](typ *abi.MapType, m *Map, key K) unsafe.Pointer {
	if m == nil || m.dirPtr == nil || m.writing != 0 {
		return assignSlowly(typ, m, key)
	}
	hash := hashOf(key, m.seed)
	p := search(typ, m, key, hash)
	if p.slot == nil {
		empty := p.last.ctrls().matchEmpty()
		if empty == 0 || p.table != nil && p.table.growthLeft == 0 {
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
	return unsafe.Add(p.slot, typ.ElemOff)
}

//go:noinline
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
