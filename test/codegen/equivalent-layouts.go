// A view of equivalent layout sees each store, even where reflect makes it and nothing imports unsafe.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import "reflect"

type header struct {
	data  *int
	sizes [2]int
}

//go:noinline
func shorten(s *[]int, h *header) int {
	h.sizes[0] = len(*s) - 2
	return len(*s)
}

// The loop is optimised as if its stores left *s alone, so a guard must find out when they do not.
//
//go:noinline
func overwrite(s *[]int32, words []int, count int) (sum int32) {
	for i := range count {
		words[i] = 0
		sum += (*s)[i]
	}
	return sum
}

func try(s *[]int32, words []int, count int) (sum int32) {
	defer func() { recover() }()
	*s = make([]int32, 100)
	(*s)[0] = 7
	return overwrite(s, words, count)
}

func main() {
	s := make([]int, 3)
	println(shorten(&s, (*header)(reflect.ValueOf(&s).UnsafePointer()))) // CHECK: 1

	var wide struct {
		s    []int32
		rest [100]int
	}
	view := (*struct {
		data  *int32
		words [102]int
	})(reflect.ValueOf(&wide).UnsafePointer())
	println(try(&wide.s, view.words[1:], 50), try(&wide.s, view.words[:], 50)) // CHECK-NEXT: 7 0
}
