// The hooks of the crypto packages, internal/bytealg and the packages that ask the processor what it can do.

package runtime

import "unsafe"

// bytealg_makeNoZero returns n bytes, and as capacity all of the block that holds them.
//
//go:linkname bytealg_makeNoZero internal/bytealg.MakeNoZero
func bytealg_makeNoZero(n int) sliceHeader {
	if uint(n) > maxAllocation {
		panicError("makeslice: len out of range")
	}
	if n == 0 {
		return sliceHeader{data: newobject(0, false)}
	}
	data, capacity := growslice(nil, 0, 0, n, 1, false)
	return sliceHeader{data, n, capacity}
}

// fipsInfo describes the code that GODEBUG=fips140=on verifies. It is empty: that mode refuses to start.
//
//go:linkname fipsInfo go:fipsinfo
var fipsInfo [16]uintptr

//go:linkname fips_indicator crypto/internal/fips140.getIndicator
func fips_indicator() uint8 { return locals().fipsIndicator }

//go:linkname fips_setIndicator crypto/internal/fips140.setIndicator
func fips_setIndicator(indicator uint8) { locals().fipsIndicator = indicator }

//go:linkname fips_isBypassed crypto/fips140.isBypassed
func fips_isBypassed() bool { return locals().fipsBypass }

//go:linkname fips_setBypass crypto/fips140.setBypass
func fips_setBypass() { locals().fipsBypass = true }

//go:linkname fips_unsetBypass crypto/fips140.unsetBypass
func fips_unsetBypass() { locals().fipsBypass = false }

//go:linkname fips_fatal crypto/internal/fips140.fatal
func fips_fatal(message string) { fatal(message) }

//go:linkname sysrand_fatal crypto/internal/sysrand.fatal
func sysrand_fatal(message string) { fatal(message) }

//go:linkname cryptorand_fatal crypto/rand.fatal
func cryptorand_fatal(message string) { fatal(message) }

// Data-independent timing is a mode of arm64 processors only.

//go:linkname subtle_enableDIT crypto/subtle.setDITEnabled
func subtle_enableDIT() bool { return false }

//go:linkname subtle_disableDIT crypto/subtle.setDITDisabled
func subtle_disableDIT() {}

//go:linkname cpuid lowgo_cpuid
//go:noescape
func cpuid(leaf, subleaf uint32, registers *[4]uint32)

//go:linkname xgetbv lowgo_xgetbv
func xgetbv() uint64

//go:linkname cpu_cpuid internal/cpu.cpuid
func cpu_cpuid(leaf, subleaf uint32) (eax, ebx, ecx, edx uint32) {
	var r [4]uint32
	cpuid(leaf, subleaf, &r)
	return r[0], r[1], r[2], r[3]
}

//go:linkname cpu_xgetbv internal/cpu.xgetbv
func cpu_xgetbv() (eax, edx uint32) {
	state := xgetbv()
	return uint32(state), uint32(state >> 32)
}

//go:linkname cpu_level internal/cpu.getGOAMD64level
func cpu_level() int32 { return 2 }

//go:linkname auxiliaryVector lowgo_auxiliaryVector
func auxiliaryVector() (first *uintptr, count int)

//go:linkname getAuxv
func getAuxv() []uintptr {
	first, count := auxiliaryVector()
	return unsafe.Slice(first, count)
}
