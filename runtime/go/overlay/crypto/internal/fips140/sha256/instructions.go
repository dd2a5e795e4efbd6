// Hashing with the processor's help, from services/Hashes.cpp.

package sha256

import "unsafe"

//go:linkname hasInstructions lowgo_hasShaInstructions
func hasInstructions() bool

//go:linkname hashChunks lowgo_sha256Chunks
//go:noescape
func hashChunks(hash *[8]uint32, data *byte, length int, constants *[64]uint32)

func block(dig *Digest, p []byte) {
	if hasInstructions() {
		hashChunks(&dig.h, unsafe.SliceData(p), len(p), &_K)
	} else {
		blockGeneric(dig, p)
	}
}
