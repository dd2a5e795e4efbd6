// A result keeps its value through a recovered panic, whichever of several defers was reached.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
// CHECK: true
package main

type P struct {
	n   int
	arg any
}
type S interface{ S() }
type T struct{}

func (T) S() { panic(1) }

//go:noinline
func (p *P) catch(a any) { recover() }

//go:noinline
func (p *P) h() (handled bool) {
	if p.n == 1 {
		return
	}
	if p.n == 2 {
		return
	}
	if p.n == 3 {
		return
	}
	if p.n == 4 {
		handled = true
		return
	}
	if v, ok := p.arg.(error); ok {
		handled = true
		defer p.catch(v)
		v.Error()
		return
	}
	if v, ok := p.arg.(interface{ X() }); ok {
		handled = true
		defer p.catch(v)
		v.X()
		return
	}
	if v, ok := p.arg.(S); ok {
		handled = true
		defer p.catch(v)
		v.S()
		return
	}
	return false
}
func main() { p := &P{arg: T{}}; println(p.h()) }
