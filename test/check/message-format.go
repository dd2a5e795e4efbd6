// An error shows its line with a caret, and related places follow as notes. Errors come in source order.
// RUN: not %lowgo check %s 2>&1 | FileCheck %s --strict-whitespace
package p

func _() { _ = "é" + é }

var x int
var x int

// CHECK:      message-format.go:5:23: undefined: é
// CHECK-NEXT: {{^}}func _() { _ = "é" + é }
// CHECK-NEXT: {{^}}                     ^{{$}}
// CHECK-NEXT: message-format.go:8:5: the name x is taken in this block
// CHECK:      message-format.go:7:5: note: the earlier x is here
