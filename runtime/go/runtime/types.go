// The parts of type descriptors and interface values that this package reads. See abi/Descriptors.h.

package runtime

import "unsafe"

type kind uint8

const (
	kindInvalid kind = iota
	kindBool
	kindInt
	kindInt8
	kindInt16
	kindInt32
	kindInt64
	kindUint
	kindUint8
	kindUint16
	kindUint32
	kindUint64
	kindUintptr
	kindFloat32
	kindFloat64
	kindComplex64
	kindComplex128
	kindArray
	kindChan
	kindFunc
	kindInterface
	kindMap
	kindPointer
	kindSlice
	kindString
	kindStruct
	kindUnsafePointer
)

const (
	flagUncommon = 1
	flagNamed    = 4
)

const wordSize = 8

// An offset stands for a name, a type or code.
type offset int32

//go:linkname resolveOffset lowgo_resolveOffset
func resolveOffset(off offset) unsafe.Pointer

type rtype struct {
	size           uintptr
	pointerBytes   uintptr
	hash           uint32
	flags          uint8
	alignment      uint8
	fieldAlignment uint8
	kind           kind
	equal          func(left, right unsafe.Pointer) bool
	pointerMask    *byte
	name           offset
	pointerToThis  offset
}

// An elementType is a pointer, slice or channel type.
type elementType struct {
	rtype
	element *rtype
}

type arrayType struct {
	elementType
	slice  *rtype
	length uintptr
}

type funcType struct {
	rtype
	parameterCount uint16
	resultCount    uint16
}

type interfaceType struct {
	rtype
	packagePath *byte
	methods     []struct{ name, signature offset }
}

type structType struct {
	rtype
	packagePath *byte
	fields      []struct {
		name   *byte
		typ    *rtype
		offset uintptr
	}
}

const uncommonSize = 16

//go:linkname typeString lowgo_typeString
func typeString(t *rtype) string

//go:linkname packagePathOf lowgo_packagePathOf
func packagePathOf(t *rtype) string

func (t *rtype) String() string      { return typeString(t) }
func (t *rtype) packagePath() string { return packagePathOf(t) }

func (t *rtype) hasPointers() bool { return t.pointerBytes != 0 }

func (t *rtype) element() *rtype { return (*elementType)(unsafe.Pointer(t)).element }

const variadicBit = 1 << 15

func (t *funcType) signature() (parameters, results []*rtype) {
	start := unsafe.Sizeof(*t)
	if t.flags&flagUncommon != 0 {
		start += uncommonSize
	}
	count := int(t.parameterCount) + int(t.resultCount&^variadicBit)
	all := unsafe.Slice((**rtype)(unsafe.Add(unsafe.Pointer(t), start)), count)
	return all[:t.parameterCount], all[t.parameterCount:]
}

// An eface is a value of an interface type without methods.
type eface struct {
	typ  *rtype
	data unsafe.Pointer
}

func unpack(value any) eface { return *(*eface)(unsafe.Pointer(&value)) }

// An iface is a value of any interface type. Its first word is a type or an itab.
type iface struct{ tab, data unsafe.Pointer }

//go:linkname getitab lowgo_getitab
func getitab(inter, concrete *rtype) unsafe.Pointer

//go:linkname missingMethod lowgo_missingMethod
func missingMethod(inter, concrete *rtype) string

// interfaceWord returns the first word of a value of type inter that holds a concrete, or nil if it cannot.
func interfaceWord(inter, concrete *rtype) unsafe.Pointer {
	if len((*interfaceType)(unsafe.Pointer(inter)).methods) == 0 {
		return unsafe.Pointer(concrete)
	}
	return getitab(inter, concrete)
}
