// Every run-time error is an ordinary panic whose value is a runtime error and can be recovered.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func try(f func()) {
	defer func() {
		e := recover().(interface {
			error
			RuntimeError()
		})
		println(e.Error())
	}()
	f()
}

var (
	s    = []int{1, 2}
	five = 5
	zero int
	p    *int
	m    map[string]int
	box  interface{} = "text"
)

func main() {
	try(func() { s[five] = 1 })
	try(func() { s = s[1:five] })
	try(func() { five /= zero })
	try(func() { *p = 1 })
	try(func() { m["k"] = 1 })
	try(func() { zero = box.(int) })
	try(func() { s = make([]int, -five) })
	try(func() { _ = make(chan int, -five) })
	println("still running", five, len(s))
}
