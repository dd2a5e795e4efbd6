// The specialised lookups agree with the library's general ones, through growth, deletion and reuse.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// disagreements does the same things to a map of K and to one whose keys are interfaces.
func disagreements[K comparable](keyOf func(int) K) (count int) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{5, 9, 60, 5000} {
		special, general := map[K]int{}, map[any]int{}
		for range 40 * size {
			number := random.IntN(size)
			if random.IntN(3) == 0 {
				delete(special, keyOf(number))
				delete(general, keyOf(number))
			} else {
				special[keyOf(number)]++
				general[keyOf(number)]++
			}
			other := keyOf(random.IntN(size))
			if special[other] != general[other] || len(special) != len(general) {
				count++
			}
		}
		for key, value := range special {
			if general[key] != value {
				count++
			}
		}
	}
	return count
}

// text gives strings of every short length that differ in a single byte, anywhere.
func text(number int) string {
	length := number % 20
	bytes := []byte(strings.Repeat("a", length))
	if length > 0 {
		bytes[number/20%length] += byte(number / 20 / length)
	}
	return string(bytes)
}

func main() {
	// CHECK: 0 0 0 0
	fmt.Println(
		disagreements(func(n int) int32 { return int32(n) }),
		disagreements(func(n int) int { return n << 40 }),
		disagreements(func(n int) [2]int32 { return [2]int32{int32(n % 7), int32(n / 7)} }),
		disagreements(text))
}
