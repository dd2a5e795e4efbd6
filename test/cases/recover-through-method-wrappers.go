// A deferred method may recover however it is reached: by interface, embedding, method value or method expression.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type guard struct{ a, b int }

func (guard) catch() { print("caught ", recover() != nil) }

type outer struct {
	pad int
	*guard
}
type catcher interface{ catch() }

func try(name string, f func()) {
	defer func() { println(", escaped", recover() != nil) }()
	print(name, ": ")
	f()
}

func main() {
	g := &guard{}
	try("interface", func() { defer catcher(g).catch(); panic(1) })
	try("embedded", func() { defer catcher(outer{0, g}).catch(); panic(2) })
	try("value", func() { f := g.catch; defer f(); panic(3) })
	try("expression", func() { f := (*outer).catch; defer f(&outer{0, g}); panic(4) })
	try("interface expression", func() { f := catcher.catch; defer f(g); panic(5) })
}
