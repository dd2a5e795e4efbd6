// The most negative integer divided by -1 is itself with remainder 0, and division by zero panics.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

var minusOne, zero = -1, 0

func main() {
	a, b, c, d := int8(-128), int16(-32768), int32(-1<<31), int64(-1<<63)
	println(a/int8(minusOne), a%int8(minusOne))
	println(b/int16(minusOne), b%int16(minusOne))
	println(c/int32(minusOne), c%int32(minusOne))
	println(d/int64(minusOne), d%int64(minusOne))
	println(c/-1, d/-1, d%-1, -d)
	_ = 1 % zero
	println("wrong: an unused division must still panic")
}
