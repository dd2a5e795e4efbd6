// Finalizers, cleanups and weak pointers. services/Attachments.cpp ties them to objects and notices when an
// object dies. One goroutine runs the finalizers and another the cleanups.

package runtime

import "unsafe"

// The values of services::AttachmentKind.
const (
	finalizerAttachment = iota
	cleanupAttachment
	weakAttachment
	bubbleAttachment
)

// An attachment is opaque here.
type attachment struct{}

// An action is what happens when an object dies. Only a finalizer is given the object.
type action func(object unsafe.Pointer)

// attach returns the new attachment. An object has only one finalizer and one weak handle: a second
// request gets nil and the existing handle.
//
//go:linkname attach lowgo_attach
func attach(object unsafe.Pointer, kind int, do action) *attachment

//go:linkname detach lowgo_detach
func detach(a *attachment)

//go:linkname findAttachment lowgo_findAttachment
//go:noescape
func findAttachment(object unsafe.Pointer, kind int) *attachment

//go:linkname attachedObject lowgo_attachedObject
func attachedObject(a *attachment) unsafe.Pointer

// heapObjectAt returns the start of the heap object that holds address, or 0.
//
//go:linkname heapObjectAt lowgo_heapObjectAt
func heapObjectAt(address uintptr) uintptr

// serveAttachments starts the goroutine for a kind, unless it has been started.
//
//go:linkname serveAttachments lowgo_serveAttachments
func serveAttachments(kind int, body func())

// nextDeath waits until an action of this kind is due.
//
//go:linkname nextDeath lowgo_nextDeath
func nextDeath(kind int) (do action, object unsafe.Pointer)

//go:linkname actionsPending lowgo_actionsPending
func actionsPending(kind int) int

// runNextAction is a function of its own so that no trace of the object stays in a live frame.
//
//go:noinline
func runNextAction(kind int) {
	do, object := nextDeath(kind)
	do(object)
}

func runFinalizers() {
	for {
		runNextAction(finalizerAttachment)
	}
}

func runCleanups() {
	for {
		runNextAction(cleanupAttachment)
	}
}

// SetFinalizer arranges for finalizer(obj) to be called some time after obj becomes unreachable.
// A nil finalizer removes the current one.
func SetFinalizer(obj any, finalizer any) {
	const prefix = "runtime.SetFinalizer: "
	object, function := unpack(obj), unpack(finalizer)
	if object.typ == nil {
		fatal(prefix + "first argument is nil")
	}
	if object.typ.kind != kindPointer {
		fatal(prefix + "first argument is " + object.typ.String() + ", not pointer")
	}
	if object.data == nil {
		fatal(prefix + "pointer not in allocated block")
	}
	start := heapObjectAt(uintptr(object.data))
	if start == 0 {
		return // Globals and empty values never die.
	}
	if element := object.typ.element(); start != uintptr(object.data) && (element.hasPointers() || element.size >= 16) {
		fatal(prefix + "pointer not at beginning of allocated block")
	}
	if function.typ == nil {
		detach(findAttachment(object.data, finalizerAttachment))
		return
	}
	if function.typ.kind != kindFunc {
		fatal(prefix + "second argument is " + function.typ.String() + ", not a function")
	}
	do := finalizerAction(object.typ, function)
	if do == nil {
		fatal(prefix + "cannot pass " + object.typ.String() + " to finalizer " + function.typ.String())
	}
	serveAttachments(finalizerAttachment, runFinalizers)
	if attach(object.data, finalizerAttachment, do) == nil {
		fatal(prefix + "finalizer already set")
	}
}

// finalizerAction adapts a function to pointers of the given type. It returns nil if it cannot take one.
func finalizerAction(pointer *rtype, function eface) action {
	parameters, results := (*funcType)(unsafe.Pointer(function.typ)).signature()
	if len(parameters) != 1 {
		return nil
	}
	var tab unsafe.Pointer
	if parameter := parameters[0]; parameter.kind == kindInterface {
		if tab = interfaceWord(parameter, pointer); tab == nil {
			return nil
		}
	} else if !isPointerAssignable(pointer, parameter) {
		return nil
	}
	// By abi/Convention.h, results that miss the registers go to a frame whose address is the sixth word.
	var frameSize uintptr
	for _, result := range results {
		frameSize += result.size + wordSize
	}
	call := *(*func(first, second, _, _, _, frame unsafe.Pointer))(unsafe.Pointer(&function.data))
	return func(object unsafe.Pointer) {
		first := tab
		if first == nil {
			first = object
		}
		call(first, object, nil, nil, nil, newobject(frameSize, true))
	}
}

func isPointerAssignable(from, to *rtype) bool {
	return from == to ||
		to.kind == kindPointer && to.element() == from.element() && from.flags&to.flags&flagNamed == 0
}

// A Cleanup is a pending call from AddCleanup.
type Cleanup struct{ attachment *attachment }

// AddCleanup arranges for cleanup(arg) to be called some time after ptr becomes unreachable.
func AddCleanup[T, S any](ptr *T, cleanup func(S), arg S) Cleanup {
	value := any(arg)
	return addCleanup(unsafe.Pointer(ptr), unpack(value), func(unsafe.Pointer) { cleanup(arg) })
}

func addCleanup(object unsafe.Pointer, argument eface, do action) Cleanup {
	if object == nil {
		panic("runtime.AddCleanup: ptr is nil")
	}
	start := heapObjectAt(uintptr(object))
	if argument.typ != nil && (argument.typ.kind == kindPointer || argument.typ.kind == kindUnsafePointer) {
		if argument.data == object {
			panic("runtime.AddCleanup: ptr is equal to arg, cleanup will never run")
		}
		if start != 0 && heapObjectAt(uintptr(argument.data)) == start {
			panic("runtime.AddCleanup: ptr is within arg, cleanup will never run")
		}
	}
	if start == 0 {
		return Cleanup{}
	}
	serveAttachments(cleanupAttachment, runCleanups)
	return Cleanup{attach(object, cleanupAttachment, do)}
}

// Stop cancels the call, unless it is due already.
func (c Cleanup) Stop() { detach(c.attachment) }

//go:linkname weak_register weak.runtime_registerWeakPointer
func weak_register(object unsafe.Pointer) *attachment { return attach(object, weakAttachment, nil) }

//go:linkname weak_makeStrong weak.runtime_makeStrongFromWeak
func weak_makeStrong(handle *attachment) unsafe.Pointer { return attachedObject(handle) }

// awaitCleanups is for the library's tests. It reports whether all due cleanups ran within the timeout.
func awaitCleanups(timeout int64) bool {
	for start := nanotime(); actionsPending(cleanupAttachment) > 0; Gosched() {
		if nanotime()-start > timeout {
			return false
		}
	}
	return true
}

//go:linkname sync_awaitCleanups sync_test.runtime_blockUntilEmptyCleanupQueue
func sync_awaitCleanups(timeout int64) bool { return awaitCleanups(timeout) }

//go:linkname unique_awaitCleanups unique.runtime_blockUntilEmptyCleanupQueue
func unique_awaitCleanups(timeout int64) bool { return awaitCleanups(timeout) }
