// Access through a nil pointer panics however far the field or element lies from the start of the value.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type vast struct {
	gap  [1 << 28]byte
	tail int
}

var sink int

func try(name string, f func()) {
	defer func() { println(name, recover().(error).Error()) }()
	f()
}

func main() {
	var p *vast
	try("load", func() { sink = p.tail })
	try("store", func() { p.tail = 1 })
	try("element", func() { sink = int(p.gap[5<<20]) })
	try("slice", func() { sink = len(p.gap[1<<22:]) })
}
