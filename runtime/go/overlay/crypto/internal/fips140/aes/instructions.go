// AES with the processor's help, from services/Ciphers.cpp.

package aes

import _ "unsafe"

//go:linkname hasInstructions lowgo_hasAesInstructions
func hasInstructions() bool

//go:linkname encryptDirectly lowgo_aesEncrypt
//go:noescape
func encryptDirectly(b *Block, to, from *[BlockSize]byte)

//go:linkname decryptDirectly lowgo_aesDecrypt
//go:noescape
func decryptDirectly(b *Block, to, from *[BlockSize]byte)

//go:linkname counterMode lowgo_aesCounterMode
//go:noescape
func counterMode(b *Block, high, low uint64, to, from *byte, length int)

func encryptBlock(c *Block, dst, src []byte) {
	if hasInstructions() {
		encryptDirectly(c, (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
	} else {
		encryptBlockGeneric(&c.blockExpanded, dst, src)
	}
}

func decryptBlock(c *Block, dst, src []byte) {
	if hasInstructions() {
		decryptDirectly(c, (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src))
	} else {
		decryptBlockGeneric(&c.blockExpanded, dst, src)
	}
}

func ctrBlocks8(b *Block, dst, src *[8 * BlockSize]byte, ivlo, ivhi uint64) {
	if hasInstructions() {
		counterMode(b, ivhi, ivlo, &dst[0], &src[0], len(src))
	} else {
		ctrBlocks(b, dst[:], src[:], ivlo, ivhi)
	}
}
