// Names must be declared once, and variables and imports must be used.
// RUN: %verify %s %lowgo
package p

import (
	init "unsafe" // ERROR import-as-init
	"unicode/utf8"
	"math/bits"        // ERROR unused-import: the import of "math/bits"
	u16 "unicode/utf16" // ERROR unused-import: as u16
	// ERROR+1 unused-import
	utf8 "cmp" // ERROR imported-twice
	_ "unsafe"
)

var twice int
var twice int // ERROR redeclared
var init int  // ERROR must-be-func

func u16() {} // ERROR declared-and-imported

func f(a, a int) { // ERROR redeclared: the name a is taken
	_ = missing      // ERROR undefined-name: undefined: missing
	_ = _            // ERROR blank-as-value
	_ = iota         // ERROR iota-outside-const
	_ = utf8         // ERROR package-as-value
	_ = utf8.Runelen // ERROR undefined-in-package: (but have RuneLen)
	_ = utf8.first   // ERROR not-exported
	unused := 1      // ERROR unused-variable: the variable unused
	unused = 2
	switch v := any(1).(type) { // ERROR unused-variable
	}
}
