// At a run-time panic, all earlier assignments are visible to deferred calls and results, and no later one is.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type node struct {
	v    int
	next *node
}

func length(p *node) (steps, sum int) {
	defer func() { recover() }()
	for {
		steps++
		v := p.v
		sum += v
		p = p.next
	}
}

func stage(d int) (at string, q int) {
	defer func() { recover() }()
	at = "before"
	at, q = "during", 100/d
	at = "after"
	return
}

func main() {
	println(length(&node{3, &node{4, &node{5, nil}}}))
	println(stage(0))
	println(stage(5))
}
