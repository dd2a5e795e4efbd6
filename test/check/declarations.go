// Declarations of constants, functions and methods are well formed.
// RUN: %verify %s %lowgo
package main

const (
	a, b = 1    // ERROR missing-const-value: constant b
	c    = 1, 2 // ERROR extra-const-value
)
const d []int = nil // ERROR invalid-const-type
const e = len(v)    // ERROR not-constant

var v []int

type T struct{ f int }
type P *T
type G[A any] struct{}

func (T) m()
func (T) m()          {} // ERROR method-redeclared
func (T) f()          {} // ERROR field-and-method
func (P) m()          {} // ERROR invalid-receiver: pointers and interfaces
func (int) m()        {} // ERROR invalid-receiver: another package
func (G[*A]) m()      {} // ERROR receiver-param-not-name
func (G[A, B]) n()    {} // ERROR receiver-param-count
func dots(...int, int) {} // ERROR misplaced-dots
func main() int { // ERROR entry-point-signature
} // ERROR missing-return
func init()             // ERROR body-required
func generic[A any]()   // ERROR body-required
