// Float to integer conversion truncates; out of range it still succeeds and yields one ordinary value.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func coherent(v int32) bool {
	classes := 0
	if v < 0 {
		classes++
	}
	if v == 0 {
		classes++
	}
	if v > 0 {
		classes++
	}
	return classes == 1 && v-v == 0 && v|1 != 0
}

func main() {
	for _, f := range []float64{2.9, -2.9, -0.5, 2147483647.5} {
		println(int32(f), int64(f))
	}
	big, zero := 1e30, 0.0
	println(coherent(int32(big)), coherent(int32(-big)), coherent(int32(zero/zero)), coherent(int32(1/zero)))
	top := 18446744073709549568.0
	println(uint64(top), uint64(top/2))
}
