// GCM with the processor's help, from services/Ciphers.cpp, for nonces of the standard size.

package gcm

import (
	"crypto/internal/fips140/aes"
	"crypto/internal/fips140/subtle"
	"crypto/internal/fips140deps/byteorder"
	"unsafe"
)

//go:linkname hasInstructions lowgo_hasAesInstructions
func hasInstructions() bool

//go:linkname counterMode lowgo_aesCounterMode
//go:noescape
func counterMode(b *aes.Block, high, low uint64, to, from *byte, length int)

//go:linkname finishTag lowgo_gcmTag
//go:noescape
func finishTag(b *aes.Block, tag *[gcmTagSize]byte, data *byte, dataLength int, text *byte, textLength int)

func canUseInstructions(nonce []byte) bool {
	return len(nonce) == gcmStandardNonceSize && hasInstructions()
}

// crypt starts at counter 2, since 1 is for the tag. The limit on a message keeps it from reaching the nonce.
func crypt(g *GCM, nonce, to, from []byte) {
	high, low := byteorder.BEUint64(nonce), uint64(byteorder.BEUint32(nonce[8:]))<<32|2
	counterMode(&g.cipher, high, low, unsafe.SliceData(to[:len(from)]), unsafe.SliceData(from), len(from))
}

func tagOf(g *GCM, nonce, data, ciphertext []byte) (tag [gcmTagSize]byte) {
	copy(tag[:], nonce)
	tag[gcmTagSize-1] = 1
	finishTag(&g.cipher, &tag, unsafe.SliceData(data), len(data), unsafe.SliceData(ciphertext), len(ciphertext))
	return tag
}

func seal(out []byte, g *GCM, nonce, plaintext, data []byte) {
	if !canUseInstructions(nonce) {
		sealGeneric(out, g, nonce, plaintext, data)
		return
	}
	crypt(g, nonce, out, plaintext)
	tag := tagOf(g, nonce, data, out[:len(plaintext)])
	copy(out[len(plaintext):], tag[:])
}

func open(out []byte, g *GCM, nonce, ciphertext, data []byte) error {
	if !canUseInstructions(nonce) {
		return openGeneric(out, g, nonce, ciphertext, data)
	}
	length := len(ciphertext) - g.tagSize
	if tag := tagOf(g, nonce, data, ciphertext[:length]); subtle.ConstantTimeCompare(tag[:g.tagSize], ciphertext[length:]) == 0 {
		return errOpen
	}
	crypt(g, nonce, out, ciphertext[:length])
	return nil
}
