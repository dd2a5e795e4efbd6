// Dereferencing a nil pointer panics even if the value is unused, empty, or stored back unchanged.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type point struct{ x, y int }

func try(name string, f func()) {
	defer func() { println(name, recover() != nil) }()
	f()
}

func ignore(int) {}

func main() {
	var n *int
	var p *point
	var e *struct{}
	try("blank", func() { _ = *n })
	try("field", func() { _ = p.y })
	try("address of field", func() { _ = &p.y })
	try("self assignment", func() { *p = *p })
	try("empty struct", func() { _ = *e })
	try("ignored argument", func() { ignore(*n) })
	try("times zero", func() { ignore(*n * 0) })
}
