// Hashing with the processor's help, from services/Hashes.cpp.

package sha1

import "unsafe"

//go:linkname hasInstructions lowgo_hasShaInstructions
func hasInstructions() bool

//go:linkname hashChunks lowgo_sha1Chunks
//go:noescape
func hashChunks(hash *[5]uint32, data *byte, length int)

func block(dig *digest, p []byte) {
	if hasInstructions() {
		hashChunks(&dig.h, unsafe.SliceData(p), len(p))
	} else {
		blockGeneric(dig, p)
	}
}
