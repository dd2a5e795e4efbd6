// Checksums with the processor's help, from services/Checksums.cpp.

package crc32

import "unsafe"

//go:linkname canFold lowgo_hasAesInstructions
func canFold() bool

//go:linkname foldIEEE lowgo_foldIeee
//go:noescape
func foldIEEE(crc uint32, data *byte, length int, folded *[16]byte)

//go:linkname updateCastagnoliDirectly lowgo_updateCastagnoli
//go:noescape
func updateCastagnoliDirectly(crc uint32, data *byte, length int) uint32

var ieeeRemainders *slicing8Table

func archAvailableIEEE() bool { return canFold() }
func archInitIEEE()           { ieeeRemainders = slicingMakeTable(IEEE) }

func archUpdateIEEE(crc uint32, p []byte) uint32 {
	if whole := len(p) &^ 15; whole >= 64 {
		var folded [16]byte
		foldIEEE(^crc, &p[0], whole, &folded)
		crc, p = slicingUpdate(^uint32(0), ieeeRemainders, folded[:]), p[whole:]
	}
	return slicingUpdate(crc, ieeeRemainders, p)
}

func archAvailableCastagnoli() bool { return true }
func archInitCastagnoli()           {}

func archUpdateCastagnoli(crc uint32, p []byte) uint32 {
	return ^updateCastagnoliDirectly(^crc, unsafe.SliceData(p), len(p))
}
