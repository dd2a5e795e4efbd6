// Malformed tokens are reported, one for each line.
// RUN: %verify %s %lowgo
package p

var (
	_ = 0x     // ERROR malformed-number: no digits
	_ = 1e     // ERROR malformed-number: exponent
	_ = 0x1.8  // ERROR malformed-number: p exponent
	_ = 1__0   // ERROR malformed-number: each _
	_ = 089    // ERROR digit-out-of-base: base 8 has no digit 8
	_ = 089.5 + 089i
	_ = "\q"   // ERROR malformed-escape: no such escape
	_ = '\400' // ERROR malformed-escape: 255
	_ = '\ud800' // ERROR malformed-escape: no character
	_ = 'ab'   // ERROR not-one-rune
	_ = "open  // ERROR unterminated-literal
	_ = 1 $    // ERROR invalid-character: U+0024 '$'
	٣a = 1     // ERROR digit-starts-name
	größe٣ = 1
)

/* ERROR unterminated-comment
