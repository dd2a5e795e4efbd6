// A method that no interface and no use of reflect can reach is left out of the executable.
// RUN: %lowgo build -o %t %s && %t 2>&1 | FileCheck %s
// RUN: not grep -a 'never called' %t
package main

type speaker struct{ volume int }

func (speaker) Speak()   { println("found at run time") }
func (speaker) Whisper() { println("never called") }

var anything any = speaker{}

func main() {
	// CHECK: found at run time
	anything.(interface{ Speak() }).Speak()
}
