// Iteration as gc's runtime offered it before Go 1.24, which JSON libraries and others still reach with
// go:linkname.

package maps

import (
	"internal/abi"
	"unsafe"
)

// An openIterator lies in the caller's memory. Callers read the first two words, and give it at least four
// pointers.
type openIterator struct {
	key, element unsafe.Pointer
	typ          *abi.MapType
	state        *Iter
}

//go:linkname openStart runtime.mapiterinit
func openStart(typ *abi.MapType, m *Map, it *openIterator) {
	*it = openIterator{typ: typ, state: new(Iter)}
	it.state.Init(typ, m)
	openNext(it)
}

//go:linkname openNext runtime.mapiternext
func openNext(it *openIterator) {
	it.state.Next()
	it.key, it.element = it.state.Key(), it.state.Elem()
}

//go:linkname reflectOpenStart reflect.mapiterinit
func reflectOpenStart(typ *abi.MapType, m *Map, it *openIterator) { openStart(typ, m, it) }

//go:linkname reflectOpenNext reflect.mapiternext
func reflectOpenNext(it *openIterator) { openNext(it) }

//go:linkname openKey reflect.mapiterkey
func openKey(it *openIterator) unsafe.Pointer { return it.key }

//go:linkname openElement reflect.mapiterelem
func openElement(it *openIterator) unsafe.Pointer { return it.element }
