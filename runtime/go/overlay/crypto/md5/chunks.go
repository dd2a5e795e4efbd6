// Hashing in services/Md5.cpp.

package md5

import "unsafe"

const haveAsm = true

//go:linkname hashChunks lowgo_md5Chunks
//go:noescape
func hashChunks(hash *[4]uint32, data *byte, length int)

func block(dig *digest, p []byte) { hashChunks(&dig.s, unsafe.SliceData(p), len(p)) }
