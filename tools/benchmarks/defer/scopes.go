// An evaluator enters and leaves scopes through an interface, and turns a few faults into errors.
// Measures deferred interface methods and func values, and recovering from run-time errors.
package main

const rounds = 4_000_000

type tracer interface {
	enter(depth int) func()
	note(value int)
}

type counter struct{ depth, sum int }

func (c *counter) enter(depth int) func() {
	c.depth += depth
	return c.leave
}
func (c *counter) leave()         { c.depth-- }
func (c *counter) note(value int) { c.sum = c.sum*7 + value }

func eval(t tracer, table []int, n, depth int) int {
	defer t.note(n)
	if depth == 0 {
		defer t.enter(1)()
		return table[n%33] / (n % 64)
	}
	return eval(t, table, n*5+1, depth-1) + depth
}

func try(t tracer, table []int, n int) (value int, failed bool) {
	defer func() { failed = recover() != nil }()
	return eval(t, table, n, n%4), false
}

func main() {
	c := &counter{}
	table := make([]int, 32)
	for i := range table {
		table[i] = i * 1000
	}
	total, failures := 0, 0
	for n := range rounds {
		value, failed := try(c, table, n)
		total += value
		if failed {
			failures++
		}
	}
	println(total, failures, c.depth, c.sum)
}
