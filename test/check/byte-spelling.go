// Messages say byte and rune where the code that they are about does, and []byte always.
// RUN: %verify %s %lowgo
package p

var m map[[4]byte][]byte
var _ int = m // ERROR not-assignable: variable of type map[[4]byte][]byte

type record struct{ count int32 }

func initial() rune { return 'a' }

func _(b byte, u uint8, r rune, n int32, text string, each record) rune {
	var _ string = b          // ERROR not-assignable: variable of type byte)
	var _ string = u          // ERROR not-assignable: variable of type uint8)
	var _ string = r          // ERROR not-assignable: variable of type rune)
	var _ string = n          // ERROR not-assignable: variable of type int32)
	var _ string = each.count // ERROR not-assignable: variable of type int32)
	var _ string = initial()  // ERROR not-assignable: value of type rune)
	var _ []rune = text       // ERROR not-assignable: the type []rune in
	each.count = r + 'a' + b  // ERROR mismatched-types: has int32 and b has byte
	for _, letter := range text {
		copied := letter
		_ = copied == text[0] // ERROR mismatched-types: has rune and text[0] has byte
	}
	return text // ERROR not-assignable: the type rune in
}
