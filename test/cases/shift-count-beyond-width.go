// Shift counts have no upper limit: all bits are shifted out. A negative count panics.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	for _, n := range []uint{7, 8, 31, 32, 63, 64, 65, 256} {
		println(n, uint8(0x81)<<n, uint32(1<<31)>>n, int32(-8)>>n, int64(3)<<n, uint64(1<<63)>>n)
	}
	n := -1
	println(1 << n)
}
