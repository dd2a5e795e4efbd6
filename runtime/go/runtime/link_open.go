// Private functions of gc's runtime that widely used modules reach with go:linkname. Some that the library
// needs as well, such as nanotime and memhash, are in the other files.

package runtime

import "unsafe"

//go:linkname fastrand
func fastrand() uint32 { return uint32(random()) }

//go:linkname fastrandn
func fastrandn(n uint32) uint32 { return randn(n) }

//go:linkname fastrand64
func fastrand64() uint64 { return random() }

//go:linkname cheaprand
func cheaprand() uint32 { return uint32(cheapRandom()) }

//go:linkname cheaprandn
func cheaprandn(n uint32) uint32 { return uint32(uint64(cheaprand()) * uint64(n) >> 32) }

//go:linkname cheaprand64
func cheaprand64() int64 { return int64(cheapRandom() >> 1) }

//go:linkname nanotime1
func nanotime1() int64 { return monotonicTime() }

//go:linkname cputicks
func cputicks() int64 { return monotonicTime() }

//go:linkname memhash32
func memhash32(data unsafe.Pointer, seed uintptr) uintptr { return hashBytes(data, seed, 4) }

//go:linkname memhash64
func memhash64(data unsafe.Pointer, seed uintptr) uintptr { return hashBytes(data, seed, 8) }

//go:linkname stringHash
func stringHash(text string, seed uintptr) uintptr {
	return hashBytes(unsafe.Pointer(unsafe.StringData(text)), seed, uintptr(len(text)))
}

//go:linkname strhash
func strhash(text *string, seed uintptr) uintptr { return stringHash(*text, seed) }

//go:linkname typehash
func typehash(t *rtype, value unsafe.Pointer, seed uintptr) uintptr { return hashValue(t, value, seed) }

//go:linkname nilinterhash
func nilinterhash(value *any, seed uintptr) uintptr {
	return hashValue(unpack(value).typ.element(), unsafe.Pointer(value), seed)
}

//go:linkname memmove
func memmove(to, from unsafe.Pointer, size uintptr) { copyMemory(to, from, size) }

//go:linkname typedmemmove
func typedmemmove(t *rtype, to, from unsafe.Pointer) { copyMemory(to, from, t.size) }

//go:linkname memclrNoHeapPointers
func memclrNoHeapPointers(memory unsafe.Pointer, size uintptr) { clearMemory(memory, size) }

//go:linkname memclrHasPointers
func memclrHasPointers(memory unsafe.Pointer, size uintptr) { clearMemory(memory, size) }

//go:linkname typedmemclr
func typedmemclr(t *rtype, value unsafe.Pointer) { clearMemory(value, t.size) }

//go:linkname typedslicecopy
func typedslicecopy(t *rtype, to unsafe.Pointer, toLength int, from unsafe.Pointer, fromLength int) int {
	return reflect_copySlice(t, sliceHeader{to, toLength, toLength}, sliceHeader{from, fromLength, fromLength})
}

// atomicwb is a write barrier, which this collector does without.
//
//go:linkname atomicwb
func atomicwb(slot *unsafe.Pointer, value unsafe.Pointer) {}

//go:linkname memequal
func memequal(left, right *byte, size int) bool {
	return unsafe.String(left, size) == unsafe.String(right, size)
}

//go:linkname mallocgc
func mallocgc(size uintptr, t *rtype, _ bool) unsafe.Pointer {
	return newobject(size, t != nil && t.hasPointers())
}

//go:linkname open_newobject runtime.newobject
func open_newobject(t *rtype) unsafe.Pointer { return reflect_new(t) }

//go:linkname newarray
func newarray(t *rtype, n int) unsafe.Pointer { return reflect_newArray(t, n) }

//go:linkname open_makeslice runtime.makeslice
func open_makeslice(t *rtype, length, capacity int) unsafe.Pointer {
	return makeslice(length, capacity, t.size, t.hasPointers())
}

//go:linkname open_growslice runtime.growslice
func open_growslice(data unsafe.Pointer, newLength, capacity, added int, t *rtype) sliceHeader {
	data, capacity = growslice(data, newLength-added, capacity, added, t.size, t.hasPointers())
	return sliceHeader{data, newLength, capacity}
}

//go:linkname open_callers runtime.callers
//go:noinline
func open_callers(skip int, pcs []uintptr) int {
	return callers(skip+1, unsafe.SliceData(pcs), len(pcs))
}

//go:linkname add
func add(pointer unsafe.Pointer, offset uintptr) unsafe.Pointer { return unsafe.Add(pointer, offset) }

// goarm is zero on any other processor.
//
//go:linkname goarm
var goarm uint8

//go:linkname noescape
func noescape(pointer unsafe.Pointer) unsafe.Pointer { return pointer }

//go:linkname throw
func throw(message string) { fatal(message) }

//go:linkname procPin
func procPin() int { return pinWorker() }

//go:linkname procUnpin
func procUnpin() { unpinWorker() }

// Spinning is never advised, so these need not wait.

//go:linkname procyield
func procyield(cycles uint32) {}

//go:linkname sync_canSpin sync.runtime_canSpin
func sync_canSpin(int) bool { return false }

//go:linkname sync_spin sync.runtime_doSpin
func sync_spin() {}

//go:linkname osyield
func osyield() {
	const sysSchedYield = 24
	systemCall(&systemCallWords{sysSchedYield})
}
