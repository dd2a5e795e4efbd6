package linux

import _ "unsafe"

// systemCall takes the call's number and its six arguments, and returns RAX and RDX.
//
//go:linkname systemCall lowgo_systemCall
//go:noescape
func systemCall(words *[7]uintptr) (r1, r2 uintptr)

// The kernel reports failure as a result from -maxErrno to -1.
const maxErrno = 4095

func Syscall6(num, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, errno uintptr) {
	r1, r2 = systemCall(&[7]uintptr{num, a1, a2, a3, a4, a5, a6})
	if errno = -r1; errno != 0 && errno <= maxErrno {
		return ^uintptr(0), 0, errno
	}
	return r1, r2, 0
}
