// The runtime's fast paths are inlined, but only after LLVM has removed what it can.
// RUN: %lowgo emit --stage=optimized --func Allocate %s | FileCheck %s --implicit-check-not='@lowgo_newobject('
// RUN: %lowgo emit --stage=optimized -O0 --func Allocate %s | grep '@lowgo_newobject('
// RUN: %lowgo emit --stage=optimized --func Recovers %s | grep landingpad
package library

// CHECK: define {{.*}}Allocate
// CHECK: addrspace(257)
func Allocate() *[2]int { return new([2]int) }

// A call into the runtime's C++ can unwind, so its landing pad must stay.
func Recovers(c chan int) {
	defer func() { recover() }()
	c <- 1
}
