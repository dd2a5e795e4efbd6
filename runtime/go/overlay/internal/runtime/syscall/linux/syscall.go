// System calls that keep the worker. The second result is zero: on amd64 no call has one.

package linux

import _ "unsafe"

// systemCall takes the call's number and its six arguments.
//
//go:linkname systemCall lowgo_systemCall
//go:noescape
func systemCall(words *[7]uintptr) uintptr

// The kernel reports failure as a result from -maxErrno to -1.
const maxErrno = 4095

func Syscall6(num, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, errno uintptr) {
	r1 = systemCall(&[7]uintptr{num, a1, a2, a3, a4, a5, a6})
	if errno = -r1; errno != 0 && errno <= maxErrno {
		return ^uintptr(0), 0, errno
	}
	return r1, 0, 0
}
