// Constant arithmetic is exact, and a value is rounded only when it gets a type.
// RUN: %lowgo emit --stage=typed %s | grep declares.const -A1 | FileCheck %s
package p

import "unsafe"

type padded struct {
	a bool
	b int32
	_ struct{}
}

const (
	big     = 1 << 100 >> 98                // CHECK: untyped int = 4
	third   = 1.0/3*3 == 1                  // CHECK: untyped bool = true
	huge    = 1e10000 / 1e9999 > 9.99       // CHECK: untyped bool = true
	rounded = float32(1<<24+1) == 1<<24     // CHECK: untyped bool = true
	tiny    = float64(0x1p-1075) == 0       // CHECK: untyped bool = true
	divided = -7 / 2                        // CHECK: untyped int = -3
	flipped = ^uint8(1)                     // CHECK: uint8 = 254
	square  = (1 + 2i) * (1 - 2i)           // CHECK: untyped complex = 5
	bases   = 0b11 + 0o17 + 017 + 0x_f      // CHECK: untyped int = 48
	text    = "\x41\u00e9" + `\n` // CHECK: untyped string = "Aé\\n"
	size    = unsafe.Sizeof(padded{})       // CHECK: uintptr = 12
)
