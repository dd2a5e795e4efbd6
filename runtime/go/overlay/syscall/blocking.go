// System calls that may block. Giving up the worker, the call and regaining a worker are one step in
// lowgo's runtime, where gc has Go code between them.

package syscall

import _ "unsafe"

// blockingSystemCall takes the call's number and arguments. It returns a failure as a negative errno.
//
//go:linkname blockingSystemCall lowgo_blockingSystemCall
//go:noescape
func blockingSystemCall(words *[7]uintptr) uintptr

//go:uintptrkeepalive
func Syscall(trap, a1, a2, a3 uintptr) (r1, r2 uintptr, err Errno) {
	return Syscall6(trap, a1, a2, a3, 0, 0, 0)
}

//go:uintptrkeepalive
func Syscall6(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err Errno) {
	const maxErrno = 4095
	r1 = blockingSystemCall(&[7]uintptr{trap, a1, a2, a3, a4, a5, a6})
	if err = Errno(-r1); err != 0 && err <= maxErrno {
		return ^uintptr(0), 0, err
	}
	return r1, 0, 0
}
