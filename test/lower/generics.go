// Each instance is its own function, with its own local types and method lookups.
// RUN: %lowgo emit --stage=lowered --func sum %s | FileCheck %s --check-prefix=IR
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

// IR: func main.sum[float64](
// IR: func main.sum[int](
func sum[T int | float64](values ...T) (total T) {
	for _, v := range values {
		total += v / 2
	}
	return total
}

func local[T any]() any {
	type inner struct{}
	return inner{}
}

type named interface{ name() string }
type cat struct{}
type box[T named] struct{ item T }

func (cat) name() string      { return "cat" }
func (b box[T]) name() string { return "boxed " + b.item.name() }

func main() {
	// OUT: 1 2
	println(sum(1, 3), sum(1.0, 3.0))
	// OUT-NEXT: true false
	println(local[int]() == local[int](), local[int]() == local[uint]())
	var n named = box[box[named]]{box[named]{cat{}}}
	// OUT-NEXT: boxed boxed cat
	println(n.name())
}
