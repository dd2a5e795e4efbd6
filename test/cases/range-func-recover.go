// A call deferred in a range-over-function body can recover a panic, and the enclosing function then returns.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func letters(yield func(string) bool) {
	defer println("iterator unwound")
	_ = yield("a") && yield("b") && yield("c")
}

func run(failAt string) (out string) {
	for s := range letters {
		defer func() {
			if v := recover(); v != nil {
				out += " " + s + " caught " + v.(string)
			}
		}()
		out += s
		if s == failAt {
			panic("body")
		}
	}
	panic("tail")
}

func main() {
	println(run("b"))
	println(run(""))
}
