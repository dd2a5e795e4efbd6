// Package variables are data, and only the parts that need running are assigned at start-up.
// RUN: %lowgo emit --stage=lowered --func init %s | FileCheck %s --check-prefix=IR --implicit-check-not=newobject
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT
package main

type entry struct {
	name  string
	value any
	next  *entry
}

var last = entry{"last", 2.5, nil}

// IR: .name = main.computed()
// IR-NEXT: }
var table = []*entry{{"first", 1, &last}, {computed(), []byte("ab"), nil}}

//go:noinline
func computed() string { return "second" }

func main() {
	// OUT: 1 2.5 second ab
	println(table[0].value.(int), table[0].next.value.(float64), table[1].name, string(table[1].value.([]byte)))
}
