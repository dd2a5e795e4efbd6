// Maps count bits on every lookup. The compiler turns math/bits into single instructions.

package sys

import "math/bits"

func TrailingZeros64(x uint64) int { return bits.TrailingZeros64(x) }
func OnesCount64(x uint64) int     { return bits.OnesCount64(x) }
func Len64(x uint64) int           { return bits.Len64(x) }
