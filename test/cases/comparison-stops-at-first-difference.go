// Arrays and structs are compared in order and stop at the first difference, so a later uncomparable value does not panic.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

type rec struct {
	id   int
	body interface{}
}

func try(f func() bool) {
	defer func() {
		if e, _ := recover().(error); e != nil {
			println(e.Error())
		}
	}()
	println(f())
}

func main() {
	bad := []int{1}
	try(func() bool { return [2]interface{}{1, bad} == [2]interface{}{2, bad} })
	try(func() bool { return [2]interface{}{bad, 1} == [2]interface{}{bad, 2} })
	try(func() bool { return rec{1, bad} == rec{2, bad} })
	try(func() bool { return rec{1, bad} == rec{1, bad} })
}
