// Messages spell a sequence of bytes as people write it.
// RUN: %verify %s %lowgo
package p

var b map[[4]byte][]byte
var _ int = b // ERROR not-assignable: variable of type map[[4]byte][]byte
