// Types that lead back to themselves, by any way, are described in DWARF.
// RUN: %lowgo build -g -o %t %s
// RUN: timeout 120 gdb -q -batch -nx -ex 'break main.inspect' -ex run -ex 'print first.next.value' %t 2>&1 | FileCheck %s
// CHECK: $1 = 2
package main

type node struct {
	_     [0]*node
	value int
	next  *node
}

type (
	pointer *[1]pointer
	table   map[string]table
	list    []list
	ring    [2]*ring
)

func inspect(first *node, _ pointer, t table, l list, r ring, p pointer) {
	println(first.value, len(t), len(l), r[0] == nil, p == nil)
}

func main() { inspect(&node{value: 1, next: &node{value: 2}}, nil, nil, nil, ring{}, nil) }
