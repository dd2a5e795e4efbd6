// reflect finds the pointer methods that an unnamed struct gets by embedding.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "reflect"

type counter struct{ n int }

func (*counter) Name() string { return "counter" }

func main() {
	pointer := reflect.New(reflect.TypeOf(struct{ counter }{})).Interface()
	// CHECK: counter
	println(pointer.(interface{ Name() string }).Name())
}
