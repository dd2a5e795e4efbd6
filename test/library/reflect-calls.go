// Call, MakeFunc and method values agree with compiled code on where every value goes.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"reflect"
)

type pair struct {
	n int8
	x float32
}

type receiver struct{ name string }

// Full has exactly six words of arguments, so a receiver pushes the last into the frame.
func (r receiver) Full(a, b, c string) string { return r.name + a + b + c }

// Wide has results in the frame, which costs the arguments their sixth register.
func (r receiver) Wide(a []int, b pair, c int) (int, string, []int, pair) { return c, r.name, a, b }

func (receiver) Floats(a, b, c, d complex128, e float32) (float32, complex128, complex128) {
	return e, a + b, c + d
}

func (receiver) Arrays(a [3]byte, _ [0]int64, b [3]byte, c [1]string) ([3]byte, [1]string, [3]byte) {
	return b, c, a
}

func (receiver) Recover() { fmt.Println("recovered", recover()) }

// relay returns a function that reaches the named method through MakeFunc, Call and a method value.
func relay[F any](name string) F {
	method := reflect.ValueOf(reflect.ValueOf(receiver{"r"}).MethodByName(name).Interface())
	return reflect.MakeFunc(method.Type(), method.Call).Interface().(F)
}

func panicUnder(deferred func()) {
	defer deferred()
	panic("it")
}

func main() {
	// CHECK: rabc
	fmt.Println(relay[func(a, b, c string) string]("Full")("a", "b", "c"))
	// CHECK-NEXT: 7 r [1 2] {-3 0.5}
	fmt.Println(relay[func([]int, pair, int) (int, string, []int, pair)]("Wide")([]int{1, 2}, pair{-3, 0.5}, 7))
	// CHECK-NEXT: 1.5 (1+2i) (3+4i)
	fmt.Println(relay[func(a, b, c, d complex128, e float32) (float32, complex128, complex128)]("Floats")(1, 2i, 3, 4i, 1.5))
	// CHECK-NEXT: [4 5 6] [s] [1 2 3]
	fmt.Println(relay[func([3]byte, [0]int64, [3]byte, [1]string) ([3]byte, [1]string, [3]byte)]("Arrays")(
		[3]byte{1, 2, 3}, [0]int64{}, [3]byte{4, 5, 6}, [1]string{"s"}))

	// CHECK-NEXT: recovered it
	panicUnder(reflect.ValueOf(receiver{}).MethodByName("Recover").Interface().(func()))
	// CHECK-NEXT: made function recovered it
	panicUnder(reflect.MakeFunc(reflect.TypeFor[func()](), func([]reflect.Value) []reflect.Value {
		fmt.Println("made function recovered", recover())
		return nil
	}).Interface().(func()))
}
