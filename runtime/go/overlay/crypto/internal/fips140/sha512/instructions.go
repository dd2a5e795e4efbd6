// Hashing with the processor's help, from services/Hashes.cpp.

package sha512

import "unsafe"

//go:linkname hasInstructions lowgo_hasProductInstructions
func hasInstructions() bool

//go:linkname hasVectors lowgo_hasWideVectors
func hasVectors() bool

//go:linkname hashChunks lowgo_sha512Chunks
//go:noescape
func hashChunks(hash *[8]uint64, data *byte, length int, constants *[80]uint64)

func block(dig *Digest, p []byte) {
	if hasInstructions() && hasVectors() {
		hashChunks(&dig.h, unsafe.SliceData(p), len(p), &_K)
	} else {
		blockGeneric(dig, p)
	}
}
