// An explicit conversion rounds a product, so it may not be fused with the following addition.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

var (
	x, y = 1 + 1.0/(1<<30), 1 - 1.0/(1<<30)
	p, q = float32(1 + 1.0/(1<<13)), float32(1 - 1.0/(1<<13))
	one  = 1.0
)

func main() {
	println(float64(x*y)-one == 0, one-float64(x*y) == 0)
	println(float32(p*q)-float32(one) == 0)
	println(float64(p)*float64(q)-one == 0)
}
