// A deferred method call saves its own receiver when the defer statement executes.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type stopper interface{ stop() }
type pump struct{ id int }
type valve string

func (p *pump) stop() { println("pump", p.id) }
func (v valve) stop() { println("valve", string(v)) }

func main() {
	p := &pump{1}
	var s stopper = p
	defer s.stop()
	s = valve("inlet")
	defer s.stop()
	v := valve("outlet")
	defer v.stop()
	s = &v
	defer s.stop()
	v, s = "changed", nil
	p.id = 2
}
