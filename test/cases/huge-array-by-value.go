// Arrays are copied when passed, returned, deferred or ranged over, however large they are.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type block [1 << 18]int32

func bumped(b block) block {
	b[0]++
	b[len(b)-1]--
	return b
}

func main() {
	var a block
	a[0], a[len(a)-1] = 10, 20
	defer func(saved block) { println("deferred", saved[0], saved[len(saved)-1]) }(a)
	b := bumped(bumped(a))
	println(a[0], a[len(a)-1], b[0], b[len(b)-1], a == b)
	sum := int32(0)
	for i, v := range a {
		if i == 0 {
			a[len(a)-1] = 1000
		}
		sum += v
	}
	println(sum)
}
