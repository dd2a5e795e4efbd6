// The swaps of sort.Slice, made in registers where the library copies three times through a descriptor.

package reflectlite

import "unsafe"

func Swapper(slice any) func(i, j int) {
	v := ValueOf(slice)
	if v.Kind() != Slice {
		panic(&ValueError{Method: "Swapper", Kind: v.Kind()})
	}
	size := v.Type().Elem().Size()
	switch size {
	case 4:
		return swapperOf[uint32](v.ptr)
	case 8:
		return swapperOf[uint64](v.ptr)
	case 16:
		return swapperOf[[2]uint64](v.ptr)
	case 24:
		return swapperOf[[3]uint64](v.ptr)
	case 32:
		return swapperOf[[4]uint64](v.ptr)
	}
	// No piece is smaller than a number in the element, which a racing reader must see whole.
	switch {
	case size%8 == 0:
		return swapperInPieces[uint64](v.ptr, size)
	case size%4 == 0:
		return swapperInPieces[uint32](v.ptr, size)
	case size%2 == 0:
		return swapperInPieces[uint16](v.ptr, size)
	}
	return swapperInPieces[byte](v.ptr, size)
}

// The collector needs no barriers, so pointers may be moved as numbers.
func swapperOf[Element any](header unsafe.Pointer) func(i, j int) {
	s := *(*[]Element)(header)
	return func(i, j int) { s[i], s[j] = s[j], s[i] }
}

func swapperInPieces[Piece any](header unsafe.Pointer, size uintptr) func(i, j int) {
	s := *(*[]Piece)(header)
	count := size / unsafe.Sizeof(s[0])
	piecesOf := func(index int) []Piece {
		if uint(index) >= uint(len(s)) { // The header counts whole elements.
			panic("reflect: slice index out of range")
		}
		return unsafe.Slice((*Piece)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), uintptr(index)*size)), count)
	}
	return func(i, j int) {
		first, second := piecesOf(i), piecesOf(j)
		for k := range first {
			first[k], second[k] = second[k], first[k]
		}
	}
}
