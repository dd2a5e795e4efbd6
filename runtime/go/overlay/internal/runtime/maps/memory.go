// The hooks for memory. They have bodies here, not in package runtime, so that they are inlined.

package maps

import (
	"internal/abi"
	"unsafe"
)

//go:linkname allocate lowgo_newobject
func allocate(size uintptr, hasPointers bool) unsafe.Pointer

//go:linkname copyMemory lowgo_copyMemory
//go:noescape
func copyMemory(to, from unsafe.Pointer, size uintptr)

//go:linkname clearMemory lowgo_clearMemory
//go:noescape
func clearMemory(memory unsafe.Pointer, size uintptr)

func newobject(typ *abi.Type) unsafe.Pointer { return allocate(typ.Size_, typ.Pointers()) }

func newarray(typ *abi.Type, n int) unsafe.Pointer {
	return allocate(typ.Size_*uintptr(n), typ.Pointers())
}

// Most keys and elements are nothing, or one or two words. copyMemory takes a call for the first and four
// moves for the others, which slows a growing map by about 5%.

func typedmemmove(typ *abi.Type, dst, src unsafe.Pointer) {
	switch typ.Size_ {
	case 0:
	case 8:
		*(*[8]byte)(dst) = *(*[8]byte)(src)
	case 16:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
	default:
		copyMemory(dst, src, typ.Size_)
	}
}

func typedmemclr(typ *abi.Type, ptr unsafe.Pointer) {
	switch typ.Size_ {
	case 0:
	case 8:
		*(*[8]byte)(ptr) = [8]byte{}
	case 16:
		*(*[16]byte)(ptr) = [16]byte{}
	default:
		clearMemory(ptr, typ.Size_)
	}
}
