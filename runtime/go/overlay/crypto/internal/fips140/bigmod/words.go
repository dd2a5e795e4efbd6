// The inner loop of RSA, from services/BigNumbers.cpp.

package bigmod

import "unsafe"

//go:linkname canMultiplyWords lowgo_hasProductInstructions
func canMultiplyWords() bool

//go:linkname multiplyAndAddWords lowgo_multiplyAndAddWords
//go:noescape
func multiplyAndAddWords(z, x, y *uint, groups int, factor, carry uint) uint

func addProduct(z, x *uint, y uint, words int) (carry uint) {
	if canMultiplyWords() {
		return multiplyAndAddWords(z, z, x, words/4, y, 0)
	}
	return addMulVVW(unsafe.Slice(z, words), unsafe.Slice(x, words), y)
}

func addMulVVW1024(z, x *uint, y uint) (c uint) { return addProduct(z, x, y, 16) }
func addMulVVW1536(z, x *uint, y uint) (c uint) { return addProduct(z, x, y, 24) }
func addMulVVW2048(z, x *uint, y uint) (c uint) { return addProduct(z, x, y, 32) }
