// Some well-typed programs cannot be compiled.
// RUN: %verify %s %lowgo
package p

type Huge [1 << 30][1 << 30]byte // ERROR type-too-large
type Wide chan [1 << 16]byte     // ERROR channel-element-too-large
type Narrow chan [1<<16 - 1]byte

var big [1 << 31]byte // ERROR variable-too-large

func grow[T any]() { grow[[]T]() } // ERROR endless-instantiation
func swap[T, U any]() { swap[U, T]() }

func external() // ERROR missing-body

//go:noescape
func internal() {} // ERROR noescape-with-body

func _()

func _() { println([1]int{}) } // ERROR not-printable
