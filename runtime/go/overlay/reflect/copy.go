package reflect

import (
	"internal/abi"
	"internal/unsafeheader"
)

//go:noescape
func copyElements(t *abi.Type, to, from unsafeheader.Slice) int

// The library's declaration lets nothing escape, but what the elements point to may now be reached through to.
func typedslicecopy(t *abi.Type, to, from unsafeheader.Slice) int {
	contentEscapes(from.Data)
	return copyElements(t, to, from)
}
