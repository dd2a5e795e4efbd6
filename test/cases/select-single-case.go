// A select with one case and no default behaves as the plain blocking send or receive.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	c := make(chan int)
	go func() {
		for i := 1; i <= 3; i++ {
			select {
			case c <- i * 11:
			}
		}
		close(c)
	}()
	select {
	case <-c:
		println("dropped one")
	}
	select {
	case v := <-c:
		println("got", v)
	}
	for i := 0; i < 2; i++ {
		v, ok := -1, true
		select {
		case v, ok = <-c:
			if ok {
				break
			}
			println("closed")
		}
		println(v, ok)
	}
}
