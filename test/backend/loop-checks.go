// A loop whose checks were replaced by guards panics at the same iteration, with the same effects, as one that
// kept them. Every small combination of bounds is tried, with the values at which indices wrap around.
// RUN: %lowgo emit --stage=optimized --func rows %s | FileCheck %s
// RUN: %lowgo run %s 2> %t.optimized && %lowgo run -O0 %s 2> %t.plain && diff %t.optimized %t.plain
// RUN: grep -c 'rows [0-9]' %t.plain
package main

type grid struct{ cells [][]uint32 }

// CHECK: x i32>
//
//go:noinline
func rows(a []uint32, from, to, k int) {
	g := current
	for i := from; i < to; i++ {
		g.cells[k&3][i] += g.cells[0][i-1] + 1
	}
}

//go:noinline
func offset(a []uint32, from, to, k int) {
	for i := from; i < to; i++ {
		a[i-from]++
		a[i+k] *= 3
	}
}

//go:noinline
func downwards(a []uint32, from, to, k int) {
	for i := from; i >= to; i-- {
		a[i] += a[i-k] + 1
	}
}

//go:noinline
func strided(a []uint32, from, to, k int) {
	for i := 0; i < min(to, 100); i++ {
		a[from+i*k] += uint32(i)
	}
}

//go:noinline
func narrow(a []uint32, from, to, k int) {
	for i := int8(from); i != int8(to); i++ {
		a[uint8(i)+uint8(k)]++
	}
}

//go:noinline
func windows(a []uint32, from, to, k int) {
	for i := from; i <= to; i += 2 {
		if a[i] == 30 {
			break
		}
		a[i] += uint32(len(a[i : i+k]))
	}
}

var current *grid

func outcome(loop func([]uint32, int, int, int), from, to, k int) (hash uint32) {
	a := make([]uint32, 40)
	for i := range a {
		a[i] = uint32(i)
	}
	current = &grid{[][]uint32{a, a[3:], a[:20]}}
	defer func() {
		if fault := recover(); fault != nil {
			for _, letter := range fault.(error).Error() {
				hash = hash*31 + uint32(letter)
			}
		}
		for _, value := range a {
			hash = hash*31 + value
		}
	}()
	loop(a, from, to, k)
	return 0
}

func main() {
	const top = 1<<63 - 1
	values := []int{-top - 1, -1 << 62, -129, -2, -1, 0, 1, 2, 3, 19, 20, 21, 37, 39, 40, 41, 255, 1 << 62, top - 1, top}
	names := []string{"rows", "offset", "downwards", "strided", "narrow", "windows"}
	for index, loop := range []func([]uint32, int, int, int){rows, offset, downwards, strided, narrow, windows} {
		for _, from := range values {
			hash := uint32(0)
			for _, to := range values {
				for _, k := range values {
					hash = hash*31 + outcome(loop, from, to, k)
				}
			}
			println(names[index], hash, from)
		}
	}
}
