// A receive case is an assignment: later calls through the variable use the received value.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type voice interface{ say() string }
type cat struct{}
type dog struct{}

func (cat) say() string { return "meow" }
func (dog) say() string { return "woof" }

func main() {
	var v voice = cat{}
	f := func() int { return 1 }
	voices, funcs := make(chan voice, 1), make(chan func() int, 1)
	println(v.say(), f())
	voices <- dog{}
	funcs <- func() int { return 2 }
	for i := 0; i < 2; i++ {
		select {
		case v = <-voices:
		case f, _ = <-funcs:
		}
	}
	println(v.say(), f())
}
