// The inner loops, from services/BigNumbers.cpp. Those take groups of four words, and leave the rest to Go.

package big

import (
	"math/bits"
	_ "unsafe"
)

//go:linkname canMultiplyWords lowgo_hasProductInstructions
func canMultiplyWords() bool

//go:linkname addWords lowgo_addWords
//go:noescape
func addWords(z, x, y *Word, groups int) uint

//go:linkname subtractWords lowgo_subtractWords
//go:noescape
func subtractWords(z, x, y *Word, groups int) uint

//go:linkname multiplyWords lowgo_multiplyWords
//go:noescape
func multiplyWords(z, x *Word, groups int, factor, carry Word) Word

//go:linkname multiplyAndAddWords lowgo_multiplyAndAddWords
//go:noescape
func multiplyAndAddWords(z, x, y *Word, groups int, factor, carry Word) Word

func addVV(z, x, y []Word) (c Word) {
	var carry, word uint
	if x, y = x[:len(z)], y[:len(z)]; len(z) >= 4 {
		carry = addWords(&z[0], &x[0], &y[0], len(z)/4)
	}
	for i := len(z) &^ 3; i < len(z); i++ {
		word, carry = bits.Add(uint(x[i]), uint(y[i]), carry)
		z[i] = Word(word)
	}
	return Word(carry)
}

func subVV(z, x, y []Word) (c Word) {
	var carry, word uint
	if x, y = x[:len(z)], y[:len(z)]; len(z) >= 4 {
		carry = subtractWords(&z[0], &x[0], &y[0], len(z)/4)
	}
	for i := len(z) &^ 3; i < len(z); i++ {
		word, carry = bits.Sub(uint(x[i]), uint(y[i]), carry)
		z[i] = Word(word)
	}
	return Word(carry)
}

func mulAddVWW(z, x []Word, y, r Word) (c Word) {
	if done := len(z) &^ 3; done > 0 && len(x) == len(z) && canMultiplyWords() {
		z, x, r = z[done:], x[done:], multiplyWords(&z[0], &x[0], done/4, y, r)
	}
	return mulAddVWW_g(z, x, y, r)
}

func addMulVVWW(z, x, y []Word, m, a Word) (c Word) {
	if done := len(z) &^ 3; done > 0 && len(x) == len(z) && len(y) == len(z) && canMultiplyWords() {
		z, x, y, a = z[done:], x[done:], y[done:], multiplyAndAddWords(&z[0], &x[0], &y[0], done/4, m, a)
	}
	return addMulVVWW_g(z, x, y, m, a)
}
