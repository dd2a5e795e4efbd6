// A deferred call may block on channels during a panic or a return; the panic and the results wait for it.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

var ping, pong = make(chan int), make(chan int)

func exchange(n int) int { ping <- n; return <-pong }

func plain() (int, string) {
	defer exchange(0)
	return 4, "kept"
}

func failing() (n int) {
	defer func() {
		defer exchange(0)
		n = exchange(1)
		n += recover().(int)
		n += exchange(10)
	}()
	func() {
		defer exchange(0)
		panic(500)
	}()
	println("wrong: resumed after the panic")
	return -1
}

func main() {
	go func() {
		for v := range ping {
			pong <- v * 2
		}
	}()
	println(plain())
	println(failing())
}
