// Zero-size values work in channels, slices, maps and argument lists like any other value.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type none struct{}

func between(a int, _ none, b int, _ [0]string) (none, int) { return none{}, a*10 + b }

func main() {
	c := make(chan none, 3)
	for i := 0; i < 5; i++ {
		select {
		case c <- none{}:
		default:
		}
	}
	close(c)
	n := 0
	for range c {
		n++
	}
	s := append(make([]none, n), none{}, none{})
	m := map[none]int{}
	for _, k := range s {
		m[k]++
	}
	_, v := between(4, <-c, 2, [0]string{})
	println(n, len(s), copy(s, s[1:]), len(m), m[none{}], v)
	s[n+2] = none{}
}
