// The map entries of abi/Entries.def that this package leaves to the runtime, and the map hooks of reflect
// and maps. They are here because package runtime cannot import this one.

package maps

import (
	"internal/abi"
	"unsafe"
)

// maxAllocation is the size above which a hint to make is ignored.
const maxAllocation = 1 << 48

// makeMap takes a zeroed storage, if any. For a small map it may point at a zeroed group, also in the frame.
//
//go:linkname makeMap runtime.makemap
func makeMap(typ *abi.MapType, hint int, storage *Map) *Map {
	if storage != nil && storage.dirPtr != nil {
		(*ctrlGroup)(storage.dirPtr).setEmpty()
	}
	return NewMap(typ, uintptr(max(hint, 0)), storage, maxAllocation)
}

//go:linkname deleteKey runtime.mapdelete
func deleteKey(typ *abi.MapType, m *Map, key unsafe.Pointer) { m.Delete(typ, key) }

//go:linkname clearMap runtime.mapclear
func clearMap(typ *abi.MapType, m *Map) { m.Clear(typ) }

//go:linkname startIteration runtime.mapIterStart
func startIteration(typ *abi.MapType, m *Map, it *Iter) {
	it.Init(typ, m)
	it.Next()
}

//go:linkname continueIteration runtime.mapIterNext
func continueIteration(it *Iter) { it.Next() }

//go:linkname cloneMap maps.clone
func cloneMap(m any) any {
	e := (*abi.EmptyInterface)(unsafe.Pointer(&m))
	e.Data = unsafe.Pointer((*Map)(e.Data).Clone((*abi.MapType)(unsafe.Pointer(e.Type))))
	return m
}

//go:linkname reflectMake reflect.makemap
func reflectMake(typ *abi.MapType, hint int) *Map { return makeMap(typ, hint, nil) }

//go:linkname reflectAccess reflect.mapaccess
func reflectAccess(typ *abi.MapType, m *Map, key unsafe.Pointer) unsafe.Pointer {
	return nilIfAbsent(runtime_mapaccess2(typ, m, key))
}

//go:linkname reflectAccessString reflect.mapaccess_faststr
func reflectAccessString(typ *abi.MapType, m *Map, key string) unsafe.Pointer {
	return nilIfAbsent(runtime_mapaccess2_faststr(typ, m, key))
}

func nilIfAbsent(element unsafe.Pointer, found bool) unsafe.Pointer {
	if !found {
		return nil
	}
	return element
}

//go:linkname reflectAssign reflect.mapassign0
func reflectAssign(typ *abi.MapType, m *Map, key, element unsafe.Pointer) {
	typedmemmove(typ.Elem, runtime_mapassign(typ, m, key), element)
}

//go:linkname reflectAssignString reflect.mapassign_faststr0
func reflectAssignString(typ *abi.MapType, m *Map, key string, element unsafe.Pointer) {
	typedmemmove(typ.Elem, runtime_mapassign_faststr(typ, m, key), element)
}

//go:linkname reflectDelete reflect.mapdelete
func reflectDelete(typ *abi.MapType, m *Map, key unsafe.Pointer) { m.Delete(typ, key) }

//go:linkname reflectDeleteString reflect.mapdelete_faststr
func reflectDeleteString(typ *abi.MapType, m *Map, key string) {
	runtime_mapdelete_faststr(typ, m, key)
}

//go:linkname reflectClear reflect.mapclear
func reflectClear(typ *abi.MapType, m *Map) { m.Clear(typ) }
