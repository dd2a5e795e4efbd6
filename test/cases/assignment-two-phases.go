// An assignment evaluates all its operands first and then stores left to right, stopping at a panic.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func try(f func()) {
	defer func() { print(recover() != nil, " ") }()
	f()
}

func main() {
	m := map[string]int{}
	var none []int
	var p *struct{ f int }
	try(func() { m["a"] = none[0] })
	println(len(m))
	try(func() { m["b"] += 1 / len(none) })
	println(len(m))
	try(func() { m["c"], p.f = 1, 2 })
	println(len(m))
	s := []int{10, 20, 30}
	old, i := s, 2
	try(func() { s, i, s[i] = nil, 0, 99 })
	println(len(s), i, old[0], old[2])
}
