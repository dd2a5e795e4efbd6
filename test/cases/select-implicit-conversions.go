// Values sent or received in a select case are converted as in an assignment, in every form of select.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type shape interface{ area() int }
type square struct{ side, pad int }

func (s square) area() int { return s.side * s.side }

func main() {
	c, idle := make(chan shape, 3), make(chan int)
	select {
	case c <- square{side: 2}:
	}
	select {
	case c <- &square{side: 3}:
	default:
	}
	select {
	case c <- square{side: 4}:
	case <-idle:
	}
	var v, ok interface{}
	select {
	case v, ok = <-c:
	}
	println(v.(square).area(), ok.(bool))
	select {
	case v, ok = <-c:
	default:
	}
	println(v.(*square).area(), ok.(bool))
	select {
	case v, ok = (<-c):
	case <-idle:
	}
	println(v.(shape).area(), ok.(bool))
}
