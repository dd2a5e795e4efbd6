// The API for stack frames.
//
// A program counter from Callers stands for exactly one call in the source: where LLVM has inlined calls,
// its high bits say which of them is meant.

package runtime

import "unsafe"

// callers records the stack from the function that calls it, less skip frames.
//
//go:linkname callers lowgo_callers
//go:noescape
func callers(skip int, pcs *uintptr, room int) int

// A location is what the frame tables say about a program counter.
type location struct {
	function, file string
	line           int
	entry          uintptr // Zero outside Go code.
	inlined        bool
	startLine      int
}

//go:linkname locate lowgo_locate
//go:noescape
func locate(pc uintptr, result *location)

func locationOf(pc uintptr) (result location) {
	locate(pc, &result)
	return result
}

// name shows type arguments as gc does, which compiles one function for many of them.
func (l location) name() string {
	before, rest, _ := cut(l.function, '[')
	for i := len(rest) - 1; i >= 0; i-- {
		if rest[i] == ']' {
			return before + "[..." + rest[i:]
		}
	}
	return l.function
}

// Callers fills pc with the calls on the goroutine's stack and returns their number.
// It leaves out the first skip frames, of which frame 0 is Callers itself.
//
//go:noinline
func Callers(skip int, pc []uintptr) int { return callers(skip, unsafe.SliceData(pc), len(pc)) }

// Caller describes one call on the goroutine's stack. A skip of 0 means the call of Caller.
//
//go:noinline
func Caller(skip int) (pc uintptr, file string, line int, ok bool) {
	if callers(skip+1, &pc, 1) == 0 {
		return 0, "", 0, false
	}
	where := locationOf(pc)
	return pc - 1, where.file, where.line, true
}

// Frames steps through the result of Callers.
type Frames struct{ pending []uintptr }

// A Frame is one call on a stack.
type Frame struct {
	PC       uintptr
	Func     *Func // Nil for an inlined call.
	Function string
	File     string
	Line     int
	Entry    uintptr // Of the function that the call was inlined into, if it was.
}

// CallersFrames prepares to describe the program counters from Callers.
func CallersFrames(callers []uintptr) *Frames { return &Frames{callers} }

// Next returns the next frame, and whether another follows.
func (ci *Frames) Next() (frame Frame, more bool) {
	for frame.Entry == 0 && len(ci.pending) > 0 {
		frame, ci.pending = frameAt(ci.pending[0]), ci.pending[1:]
	}
	return frame, len(ci.pending) > 0
}

func frameAt(pc uintptr) Frame {
	where := locationOf(pc)
	if where.entry == 0 {
		return Frame{}
	}
	if pc != where.entry {
		pc-- // Into the call that it is the return address of.
	}
	if where.file == "" {
		where.file, where.line = "<runtime>", 1 // Only profiles show the runtime's C++.
	}
	frame := Frame{pc, nil, where.name(), where.file, where.line, where.entry}
	if !where.inlined {
		frame.Func = funcAt(where.entry)
	}
	return frame
}

// A Func is a function of the program. Its address is a program counter in that function.
type Func struct{ _ struct{} }

func funcAt(pc uintptr) *Func { return *(**Func)(unsafe.Pointer(&pc)) }

func (f *Func) location() location { return locationOf(uintptr(unsafe.Pointer(f))) }

// FuncForPC returns the innermost function at pc, or nil.
func FuncForPC(pc uintptr) *Func {
	where := locationOf(pc)
	if where.inlined {
		return funcAt(pc)
	}
	return funcAt(where.entry)
}

// Name returns the function's name with its package path.
func (f *Func) Name() string { return f.location().name() }

// Entry returns the address of the function's code.
func (f *Func) Entry() uintptr { return f.location().entry }

// FileLine returns the place in the source that pc belongs to.
func (f *Func) FileLine(pc uintptr) (file string, line int) {
	where := locationOf(pc)
	return where.file, where.line
}

//go:linkname formatStacks lowgo_formatStacks
//go:noescape
func formatStacks(buffer *byte, room int, all bool) int

// Stack writes a traceback of this goroutine, or of all, into buf and returns its length.
//
//go:lowgo_wrapper
func Stack(buf []byte, all bool) int { return formatStacks(unsafe.SliceData(buf), len(buf), all) }

// SetCgoTraceback does nothing: there is no cgo.
func SetCgoTraceback(version int, traceback, context, symbolizer unsafe.Pointer) {}
