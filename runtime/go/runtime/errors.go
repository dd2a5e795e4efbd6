// Run-time errors, with gc's types and messages: programs print them and match on them.

package runtime

import "unsafe"

// Error is the type of every value that the runtime itself panics with.
type Error interface {
	error

	// RuntimeError does nothing. It tells these errors from ordinary ones.
	RuntimeError()
}

// An errorString is printed after "runtime error: ".
type errorString string

func (errorString) RuntimeError()   {}
func (e errorString) Error() string { return "runtime error: " + string(e) }

// A plainError is printed as it is.
type plainError string

func (plainError) RuntimeError()   {}
func (e plainError) Error() string { return string(e) }

// A faultError is an access to memory that is not mapped, under debug.SetPanicOnFault.
type faultError struct {
	errorString
	address uintptr
}

func (e faultError) Addr() uintptr { return e.address }

const badAddress = "invalid memory address or nil pointer dereference"

// A PanicNilError is what recover returns after panic(nil).
type PanicNilError struct {
	_ [0]*PanicNilError // No other struct converts to this one.
}

func (*PanicNilError) RuntimeError() {}
func (*PanicNilError) Error() string { return "panic called with nil argument" }

// A TypeAssertionError describes a failed type assertion.
type TypeAssertionError struct {
	source, have, want *rtype
	missingMethod      string
}

func (*TypeAssertionError) RuntimeError() {}

func (e *TypeAssertionError) Error() string {
	const prefix = "interface conversion: "
	source, want := "interface", e.want.String()
	if e.source != nil {
		source = e.source.String()
	}
	if e.have == nil {
		return prefix + source + " is nil, not " + want
	}
	have := e.have.String()
	if e.missingMethod != "" {
		return prefix + have + " is not " + want + ": missing method " + e.missingMethod
	}
	hint := ""
	if have == want {
		hint = " (types from different scopes)"
		if e.have.packagePath() != e.want.packagePath() {
			hint = " (types from different packages)"
		}
	}
	return prefix + source + " is " + have + ", not " + want + hint
}

//go:linkname divideError
var divideError error = errorString("integer divide by zero")

//go:linkname overflowError
var overflowError error = errorString("integer overflow")

//go:linkname nilMapError internal/runtime/maps.errNilAssign
var nilMapError error = plainError("assignment to entry in nil map")

// zeroVal stands for the elements that a map lacks.
//
//go:linkname zeroVal
var zeroVal [1024]byte

// fatal ends the program with a message and a traceback. It cannot be recovered.
//
//go:linkname fatal lowgo_fatal
func fatal(message string)

func panicPlain(message string) { panic(plainError(message)) }
func panicError(message string) { panic(errorString(message)) }

func panicmem()    { panic(errorString(badAddress)) }
func panicdivide() { panic(divideError) }
func panicshift()  { panic(errorString("negative shift amount")) }
func panicgonil()  { fatal("go of nil func value") }

func panicFault(address uintptr) { panic(faultError{badAddress, address}) }

func panicUncomparable(t *rtype) { panic(errorString("comparing uncomparable type " + t.String())) }
func panicUnhashable(t *rtype)   { panic(errorString("hash of unhashable type " + t.String())) }

func panicdottype(have, want, source *rtype) {
	if want.kind != kindInterface {
		panic(&TypeAssertionError{source: source, have: have, want: want})
	}
	failure := &TypeAssertionError{have: have, want: want}
	if have != nil {
		failure.missingMethod = missingMethod(want, have)
	}
	panic(failure)
}

func panicwrap(qualifiedType, method string) {
	start := 0
	for i := 0; i < len(qualifiedType) && qualifiedType[i] != '['; i++ {
		if qualifiedType[i] == '.' {
			start = i + 1
		}
	}
	panic(plainError("value method " + qualifiedType + "." + method +
		" called using nil *" + qualifiedType[start:] + " pointer"))
}

// panicrangestate reports an iterator that broke the rules. The states are internal/abi's RF_ constants.
func panicrangestate(state int) {
	const done, panicking, exhausted = 0, 2, 3
	const continued = "range function continued iteration after "
	switch state {
	case done:
		panic(errorString(continued + "function for loop body returned false"))
	case panicking:
		panic(errorString(continued + "loop body panic"))
	case exhausted:
		panic(errorString(continued + "whole loop exit"))
	}
	panic(errorString("range function recovered a loop body panic and did not resume panicking"))
}

// newPanicNilError returns the value that panic(nil) panics with.
func newPanicNilError() any {
	if settings.panicNil {
		return nil
	}
	return new(PanicNilError)
}

func unsafeslice(data unsafe.Pointer, length int, elementSize uintptr) {
	if !isAddressable(data, length, elementSize) {
		panicUnsafe("unsafe.Slice", data, length)
	}
}

func unsafestring(data unsafe.Pointer, length int) {
	if !isAddressable(data, length, 1) {
		panicUnsafe("unsafe.String", data, length)
	}
}

// isAddressable reports whether length elements fit between data and the end of the address space.
func isAddressable(data unsafe.Pointer, length int, elementSize uintptr) bool {
	if length <= 0 || data == nil {
		return length == 0
	}
	room := -uintptr(data)
	if (uintptr(length)|elementSize)>>32 == 0 { // The product cannot overflow.
		return uintptr(length)*elementSize <= room
	}
	return elementSize <= room/uintptr(length)
}

//go:noinline
func panicUnsafe(function string, data unsafe.Pointer, length int) {
	if data == nil && length > 0 {
		panic(errorString(function + ": ptr is nil and len is not zero"))
	}
	panic(errorString(function + ": len out of range"))
}
