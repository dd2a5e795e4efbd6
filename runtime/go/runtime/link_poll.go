// The hooks of internal/poll, over services/PollDescriptors.cpp. A mode is 'r', 'w' or their sum.

package runtime

import _ "unsafe"

//go:linkname pollOpen lowgo_pollOpen
func pollOpen(fd uintptr) (descriptor uintptr, errno int)

//go:linkname pollClose lowgo_pollClose
func pollClose(descriptor uintptr)

//go:linkname pollReset lowgo_pollReset
func pollReset(descriptor uintptr, mode int) int

//go:linkname pollWait lowgo_pollWait
func pollWait(descriptor uintptr, mode int) int

//go:linkname pollSetDeadline lowgo_pollSetDeadline
func pollSetDeadline(descriptor uintptr, delay int64, mode int)

//go:linkname pollUnblock lowgo_pollUnblock
func pollUnblock(descriptor uintptr)

//go:linkname isPollerDescriptor lowgo_isPollerDescriptor
func isPollerDescriptor(fd uintptr) bool

// poll_init has nothing to do: the scheduler starts its poller on first use.
//
//go:linkname poll_init internal/poll.runtime_pollServerInit
func poll_init() {}

//go:linkname poll_open internal/poll.runtime_pollOpen
func poll_open(fd uintptr) (descriptor uintptr, errno int) { return pollOpen(fd) }

//go:linkname poll_close internal/poll.runtime_pollClose
func poll_close(descriptor uintptr) { pollClose(descriptor) }

//go:linkname poll_reset internal/poll.runtime_pollReset
func poll_reset(descriptor uintptr, mode int) int { return pollReset(descriptor, mode) }

//go:linkname poll_wait internal/poll.runtime_pollWait
func poll_wait(descriptor uintptr, mode int) int { return pollWait(descriptor, mode) }

// poll_waitCanceled is called only on Windows.
//
//go:linkname poll_waitCanceled internal/poll.runtime_pollWaitCanceled
func poll_waitCanceled(descriptor uintptr, mode int) { fatal("no I/O can be cancelled on Linux") }

//go:linkname poll_setDeadline internal/poll.runtime_pollSetDeadline
func poll_setDeadline(descriptor uintptr, delay int64, mode int) {
	pollSetDeadline(descriptor, delay, mode)
}

//go:linkname poll_unblock internal/poll.runtime_pollUnblock
func poll_unblock(descriptor uintptr) { pollUnblock(descriptor) }

//go:linkname poll_isPollerDescriptor internal/poll.runtime_isPollServerDescriptor
func poll_isPollerDescriptor(fd uintptr) bool { return isPollerDescriptor(fd) }
