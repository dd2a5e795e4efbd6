// A pointer into the middle of an object, a subslice or a substring keeps its data alive.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type record struct {
	head [20]int
	tail int
}

var junk []byte
var spare *record

func parts(n int) (*int, []byte, string) {
	spare = &record{tail: n}
	junk = make([]byte, 168)
	junk[167] = byte(n)
	return &spare.tail, junk[167:], string(junk)[167:]
}

func main() {
	var ps [100]*int
	var bs [100][]byte
	var ss [100]string
	for i := range ps {
		ps[i], bs[i], ss[i] = parts(i)
	}
	for i := 0; i < 100000; i++ {
		parts(255)
	}
	a, b, c := 0, 0, 0
	for i := range ps {
		a, b, c = a+*ps[i], b+int(bs[i][0]), c+int(ss[i][0])
	}
	println(a, b, c)
}
