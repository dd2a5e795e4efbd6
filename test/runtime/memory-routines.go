// Copying, clearing and comparing are right at every size, alignment and overlap, and touch nothing else.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

const room = 6000

var memory, expected [room]byte

func fill() {
	for i := range memory {
		memory[i] = byte(i*7 + i>>8 + 1)
	}
	expected = memory
}

//go:noinline
func expect(at int, value byte) { expected[at] = value }

func copies(size, to, from int) bool {
	fill()
	for i := range size {
		expect(to+i, memory[from+i])
	}
	copy(memory[to:][:size], memory[from:])
	return memory == expected
}

func copiesWords(count, to, from int) bool {
	var words [80]int
	for i := range words {
		words[i] = i
	}
	copy(words[to:][:count], words[from:])
	for i, word := range words {
		if isMoved := i >= to && i < to+count; isMoved && word != i-to+from || !isMoved && word != i {
			return false
		}
	}
	return true
}

func clears(size, at int) bool {
	fill()
	for i := range size {
		expect(at+i, 0)
	}
	clear(memory[at:][:size])
	return memory == expected
}

func compares(size, at int) bool {
	fill()
	left, right := memory[at:][:size], expected[at:][:size]
	expected[at+size]++
	isRight := string(left) == string(right) && string(left) >= string(right)
	for i := 0; i < size; i += 1 + size/150 {
		right[i] ^= 0x80
		isRight = isRight && string(left) != string(right) && (string(left) < string(right)) == (left[i] < right[i])
		right[i] ^= 0x80
	}
	return isRight
}

func main() {
	wrong := 0
	check := func(isRight bool) {
		if !isRight {
			wrong++
		}
	}
	for size := 0; size < 2600; size += 1 + size/140*37 {
		for _, shift := range []int{0, 1, 7, 31, 32, 33, 100, 2700} {
			check(copies(size, 5, 5+shift) && copies(size, 5+shift, 5) && clears(size, shift) && compares(size, shift))
			check(copiesWords(size%40, 0, shift%40) && copiesWords(size%40, shift%40, 0))
		}
	}
	// CHECK: 0 wrong
	println(wrong, "wrong")
}
