// A send case proceeds while its buffer has room and stores a copy of the value.
// RUN: %lowgo build -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/../../cases/Inputs/compare.sh %s %t
package main

func main() {
	c, idle := make(chan [2]int, 3), make(chan int)
	v := [2]int{0, 100}
	for i := 0; i < 4; i++ {
		v[0]++
		select {
		case <-idle:
			println("wrong case")
		case c <- v:
			println("stored", len(c))
		default:
			println("full", len(c))
		}
		v[1]--
	}
	close(c)
	for a := range c {
		println(a[0], a[1])
	}
}
