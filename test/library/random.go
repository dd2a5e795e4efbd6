// The top-level source of math/rand is ChaCha8. Its key is the kernel's secret, or in a seeded run the seed.
// RUN: %lowgo build -o %t %s && %t 2> %t.first && %t 2> %t.second
// RUN: not cmp -s %t.first %t.second
// RUN: FileCheck %s --check-prefix=SECRET < %t.first
// RUN: %lowgo run --seed 7 %s 2>&1 | FileCheck %s --check-prefix=SEEDED
package main

import "math/rand/v2"

// followsChaCha8 tells whether the next numbers are those of the library's generator with this key. Starting the
// program took a few of them.
func followsChaCha8(key [32]byte) bool {
	expected := rand.NewChaCha8(key)
	for first, skipped := rand.Uint64(), 0; expected.Uint64() != first; skipped++ {
		if skipped > 1000 {
			return false
		}
	}
	for range 1000 {
		if rand.Uint64() != expected.Uint64() {
			return false
		}
	}
	return true
}

func main() {
	// SEEDED: true false
	// SECRET: false false
	println(followsChaCha8([32]byte{7}), followsChaCha8([32]byte{}))
	println(rand.Uint64())
}
