// The searches behind strings and bytes are right at every length and alignment, even at the edge of a page.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"syscall"
)

func slowSearch(text, pattern []byte) (first, count int) {
	first = -1
	for i := len(text) - len(pattern); i >= 0; i-- {
		if string(text[i:i+len(pattern)]) == string(pattern) {
			first = i
			count++
		}
	}
	return first, count
}

func main() {
	const size = 4096
	memory, _ := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	page := memory[size : 2*size]
	syscall.Mprotect(page, syscall.PROT_READ|syscall.PROT_WRITE)
	random := rand.New(rand.NewPCG(1, 2))
	wrong := 0
	for range 20000 {
		length, gap := random.IntN(400), random.IntN(2)*random.IntN(20)
		text := page[gap:][:length]
		if random.IntN(2) == 0 {
			text = page[size-gap-length:][:length]
		}
		rarity := 2 + random.IntN(100)
		pattern := make([]byte, 1+random.IntN(2)*random.IntN(12))
		for _, part := range [][]byte{text, pattern} {
			for i := range part {
				part[i] = byte(min(random.IntN(rarity), 1))
			}
			rarity = 3
		}
		first, count := slowSearch(text, pattern)
		if bytes.Index(text, pattern) != first || len(pattern) == 1 && bytes.Count(text, pattern) != count {
			wrong++
		}
	}
	// CHECK: 0 wrong
	fmt.Println(wrong, "wrong")
}
