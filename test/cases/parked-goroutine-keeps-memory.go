// Memory reachable only from a blocked goroutine, a pending send or a channel buffer survives garbage collection.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type item struct{ v [32]int }

func fresh(n int) *item {
	it := new(item)
	for i := range it.v {
		it.v[i] = n
	}
	return it
}

var junk *item

func main() {
	buffered, direct := make(chan *item, 50), make(chan *item)
	gate, late := make(chan bool), make(chan *item)
	for i := 1; i <= 50; i++ {
		buffered <- fresh(i)
		go func(n int) { direct <- fresh(n) }(i)
		go func(it *item) { <-gate; late <- it }(fresh(i))
	}
	for i := 0; i < 200000; i++ {
		junk = fresh(-1)
	}
	close(gate)
	for _, c := range []chan *item{buffered, direct, late} {
		sum := 0
		for i := 0; i < 50; i++ {
			it := <-c
			sum += it.v[0] + it.v[31]
		}
		println(sum)
	}
}
