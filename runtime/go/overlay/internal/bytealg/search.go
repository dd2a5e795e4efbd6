// What gc writes in assembly, bound to services/Bytes.cpp.

package bytealg

import "unsafe"

func asString(b []byte) string { return *(*string)(unsafe.Pointer(&b)) }

//go:linkname compare lowgo_cmpstring
//go:noescape
func compare(a, b string) int

//go:linkname countByte lowgo_countByte
//go:noescape
func countByte(s string, c uintptr) int

//go:linkname findByte lowgo_findByte
//go:noescape
func findByte(s string, c uintptr) int

//go:linkname findString lowgo_findString
//go:noescape
func findString(s, pattern string) int

func Compare(a, b []byte) int              { return compare(asString(a), asString(b)) }
func CompareString(a, b string) int        { return compare(a, b) }
func Count(b []byte, c byte) int           { return countByte(asString(b), uintptr(c)) }
func CountString(s string, c byte) int     { return countByte(s, uintptr(c)) }
func IndexByte(b []byte, c byte) int       { return findByte(asString(b), uintptr(c)) }
func IndexByteString(s string, c byte) int { return findByte(s, uintptr(c)) }
func Index(a, b []byte) int                { return findString(asString(a), asString(b)) }
func IndexString(a, b string) int          { return findString(a, b) }
