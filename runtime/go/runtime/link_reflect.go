// The hooks of reflect and internal/reflectlite. Those for maps and calls are in the overlay.
// The collector needs no write barriers, so typed moves are plain ones.

package runtime

import "unsafe"

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

//go:linkname copyMemory lowgo_copyMemory
//go:noescape
func copyMemory(to, from unsafe.Pointer, size uintptr)

//go:linkname clearMemory lowgo_clearMemory
//go:noescape
func clearMemory(memory unsafe.Pointer, size uintptr)

//go:linkname makeslice lowgo_makeslice
func makeslice(length, capacity int, elementSize uintptr, hasPointers bool) unsafe.Pointer

//go:linkname growslice lowgo_growslice
func growslice(data unsafe.Pointer, length, capacity, added int, elementSize uintptr, hasPointers bool) (
	newData unsafe.Pointer, newCapacity int)

//go:linkname reflect_new reflect.unsafe_New
func reflect_new(t *rtype) unsafe.Pointer { return newobject(t.size, t.hasPointers()) }

//go:linkname reflectlite_new internal/reflectlite.unsafe_New
func reflectlite_new(t *rtype) unsafe.Pointer { return reflect_new(t) }

//go:linkname reflect_newArray reflect.unsafe_NewArray
func reflect_newArray(t *rtype, n int) unsafe.Pointer {
	if n < 0 || t.size != 0 && uintptr(n) > maxAllocation/t.size {
		panicPlain("runtime: allocation size out of range")
	}
	return makeslice(n, n, t.size, t.hasPointers())
}

// reflect_growslice keeps the elements beyond the length too.
//
//go:linkname reflect_growslice reflect.growslice
func reflect_growslice(t *rtype, s sliceHeader, added int) sliceHeader {
	added -= s.capacity - s.length
	s.data, s.capacity = growslice(s.data, s.capacity, s.capacity, added, t.size, t.hasPointers())
	return s
}

//go:linkname reflect_unsafeslice reflect.unsafeslice
func reflect_unsafeslice(t *rtype, data unsafe.Pointer, length int) {
	unsafeslice(data, length, t.size)
}

//go:linkname reflect_memmove reflect.memmove
func reflect_memmove(to, from unsafe.Pointer, size uintptr) { copyMemory(to, from, size) }

//go:linkname reflect_move reflect.typedmemmove
func reflect_move(t *rtype, to, from unsafe.Pointer) { copyMemory(to, from, t.size) }

//go:linkname reflectlite_move internal/reflectlite.typedmemmove
func reflectlite_move(t *rtype, to, from unsafe.Pointer) { copyMemory(to, from, t.size) }

//go:linkname reflect_clear reflect.typedmemclr
func reflect_clear(t *rtype, value unsafe.Pointer) { clearMemory(value, t.size) }

//go:linkname reflect_clearPart reflect.typedmemclrpartial
func reflect_clearPart(_ *rtype, part unsafe.Pointer, _, size uintptr) { clearMemory(part, size) }

//go:linkname reflect_clearArray reflect.typedarrayclear
func reflect_clearArray(t *rtype, data unsafe.Pointer, n int) { clearMemory(data, t.size*uintptr(n)) }

//go:linkname reflect_copySlice reflect.copyElements
func reflect_copySlice(t *rtype, to, from sliceHeader) int {
	n := min(to.length, from.length)
	copyMemory(to.data, from.data, t.size*uintptr(n))
	return n
}

//go:linkname reflect_isOutsideHeap reflect.verifyNotInHeapPtr
func reflect_isOutsideHeap(address uintptr) bool { return heapObjectAt(address) == 0 }

//go:linkname smallValues lowgo_smallValues
func smallValues() *[256]uint64

//go:linkname getStaticuint64s
func getStaticuint64s() *[256]uint64 { return smallValues() }

// Descriptors.

//go:linkname registerOffset lowgo_registerOffset
func registerOffset(target unsafe.Pointer) offset

//go:linkname sortedTypeLinks lowgo_sortedTypeLinks
func sortedTypeLinks() (first *offset, count int)

//go:linkname reflect_addOffset reflect.addReflectOff
func reflect_addOffset(target unsafe.Pointer) offset { return registerOffset(target) }

//go:linkname reflect_resolveName reflect.resolveNameOff
func reflect_resolveName(_ unsafe.Pointer, off offset) unsafe.Pointer { return resolveOffset(off) }

//go:linkname reflect_resolveType reflect.resolveTypeOff
func reflect_resolveType(_ unsafe.Pointer, off offset) unsafe.Pointer { return resolveOffset(off) }

//go:linkname reflect_resolveText reflect.resolveTextOff
func reflect_resolveText(_ unsafe.Pointer, off offset) unsafe.Pointer { return resolveOffset(off) }

//go:linkname reflectlite_resolveName internal/reflectlite.resolveNameOff
func reflectlite_resolveName(_ unsafe.Pointer, off offset) unsafe.Pointer { return resolveOffset(off) }

//go:linkname reflectlite_resolveType internal/reflectlite.resolveTypeOff
func reflectlite_resolveType(_ unsafe.Pointer, off offset) unsafe.Pointer { return resolveOffset(off) }

// reflect_typelinks describes one section at address 0, since offsets are addresses.
//
//go:linkname reflect_typelinks reflect.typelinks
func reflect_typelinks() (sections []unsafe.Pointer, offsets [][]offset) {
	first, count := sortedTypeLinks()
	return []unsafe.Pointer{nil}, [][]offset{unsafe.Slice(first, count)}
}

//go:linkname maps_typeString internal/runtime/maps.typeString
func maps_typeString(t *rtype) string { return t.String() }

// reflect_pointerWords is for reflect's tests. It has a 1 for each pointer in what the argument points at.
//
//go:linkname reflect_pointerWords reflect.gcbits
func reflect_pointerWords(pointer any) []byte {
	t := unpack(pointer).typ.element()
	words := make([]byte, t.pointerBytes/wordSize)
	t.markPointers(words)
	return words
}

func (t *rtype) markPointers(words []byte) {
	switch {
	case !t.hasPointers():
	case t.kind == kindArray:
		for i := range (*arrayType)(unsafe.Pointer(t)).length {
			t.element().markPointers(words[i*t.element().size/wordSize:])
		}
	case t.kind == kindStruct:
		for _, field := range (*structType)(unsafe.Pointer(t)).fields {
			if field.typ.hasPointers() {
				field.typ.markPointers(words[field.offset/wordSize:])
			}
		}
	case t.kind == kindInterface:
		words[1] = 1
	default:
		words[0] = 1
	}
}

// Interfaces and hashing.

//go:linkname hashValue lowgo_typehash
//go:noescape
func hashValue(t *rtype, value unsafe.Pointer, seed uintptr) uintptr

//go:linkname hashBytes lowgo_memhash
//go:noescape
func hashBytes(data unsafe.Pointer, seed, size uintptr) uintptr

//go:linkname memhash
func memhash(data unsafe.Pointer, seed, size uintptr) uintptr { return hashBytes(data, seed, size) }

//go:linkname reflect_typehash reflect.typehash
func reflect_typehash(t *rtype, value unsafe.Pointer, seed uintptr) uintptr {
	return hashValue(t, value, seed)
}

//go:linkname reflect_toInterface reflect.ifaceE2I
func reflect_toInterface(inter *rtype, value eface, result *iface) {
	tab := getitab(inter, value.typ)
	if tab == nil {
		panicdottype(value.typ, inter, nil)
	}
	*result = iface{tab, value.data}
}

//go:linkname reflectlite_toInterface internal/reflectlite.ifaceE2I
func reflectlite_toInterface(inter *rtype, value eface, result *iface) {
	reflect_toInterface(inter, value, result)
}

// The length of a map is its first word, whatever its type.

//go:linkname reflect_maplen reflect.maplen
func reflect_maplen(m *int) int {
	if m == nil {
		return 0
	}
	return *m
}

//go:linkname reflectlite_maplen internal/reflectlite.maplen
func reflectlite_maplen(m *int) int { return reflect_maplen(m) }
