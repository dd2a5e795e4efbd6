// Types must be finite and initialisers must not depend on themselves.
// RUN: %verify %s %lowgo
package p

import "unsafe"

type Self struct{ s [1]Self } // ERROR recursive-type: it refers to itself
type A B                      // ERROR recursive-type
type B A
type Alias = []Alias                // ERROR recursive-type
type Sized [unsafe.Sizeof(Sized{})]int // ERROR recursive-type
type Box[T any] struct{ value T }
type Boxed struct{ b Box[Boxed] } // ERROR recursive-type

// Indirection breaks a cycle, and a constraint may mention its own type.
type List struct{ next *List }
type Ref[T any] struct{ value *T }
type Referred struct{ r Ref[Referred] }
type Adder[T Adder[T]] interface{ Add(T) T }

const c = d // ERROR initialization-cycle
const d = c

var x = f() // ERROR initialization-cycle: x needs its own value

func f() int { return List{}.get() }
func (List) get() int { return x }

var callback func() = func() { callback() } // ERROR initialization-cycle
