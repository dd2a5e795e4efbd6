// Types that reflect constructs are the compiled ones where those exist, and work where they do not.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"reflect"
	"time"
)

func main() {
	number, text := reflect.TypeFor[int16](), reflect.TypeFor[string]()
	// CHECK: true true
	fmt.Println(reflect.MapOf(text, reflect.SliceOf(number)) == reflect.TypeOf(map[string][]int16{}),
		reflect.FuncOf([]reflect.Type{number}, nil, false) == reflect.TypeOf(func(int16) {}))

	key := reflect.StructOf([]reflect.StructField{{Name: "A", Type: text}, {Name: "B", Type: reflect.ArrayOf(9, number)}})
	m := reflect.MakeMap(reflect.MapOf(key, number))
	for i := range 100 {
		k := reflect.New(key).Elem()
		k.Field(0).SetString(fmt.Sprint(i % 20))
		m.SetMapIndex(k, reflect.ValueOf(int16(i)))
	}
	// CHECK-NEXT: map[struct { A string; B [9]int16 }]int16 20
	fmt.Println(m.Type(), m.Len())

	embedding := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Month", Type: reflect.TypeFor[time.Month](), Anonymous: true}})).Elem()
	embedding.Field(0).SetInt(3)
	// CHECK-NEXT: March
	fmt.Println(embedding.Interface().(fmt.Stringer).String())

	c := reflect.MakeChan(reflect.ChanOf(reflect.BothDir, text), 1)
	cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: c},
		{Dir: reflect.SelectSend, Chan: c, Send: reflect.ValueOf("sent")}}
	first, _, _ := reflect.Select(cases)
	second, value, ok := reflect.Select(cases)
	// CHECK-NEXT: 1 0 sent true
	fmt.Println(first, second, value, ok)
}
