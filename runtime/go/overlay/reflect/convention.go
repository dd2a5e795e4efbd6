// Calls by the rules of abi/Convention.h, in place of gc's.
//
// No assembly is needed: a Go function that takes every argument register and returns every result
// register can stand for a function of any type.

package reflect

import (
	"internal/abi"
	"internal/runtime/sys"
	"math"
	"unsafe"
)

const (
	integerArgumentRegisters = 6
	floatArgumentRegisters   = 8
	integerResultRegisters   = 4
	floatResultRegisters     = 4

	// frameRegister carries the frame's address, if there is a frame.
	frameRegister = integerArgumentRegisters - 1
)

type anyFunction func(i0, i1, i2, i3, i4, i5 uintptr, f0, f1, f2, f3, f4, f5, f6, f7 float64) (
	r0, r1, r2, r3 uintptr, g0, g1, g2, g3 float64)

// An assignment says where a list of values goes.
type assignment struct {
	abiSeq
	pointerRegisters abi.IntArgRegBitmap
}

// assign places a receiver, if any, and then the values in so many registers and from frameStart on.
func assign(receiver *abi.Type, values []*abi.Type, integers, floats int, frameStart uintptr) assignment {
	// abiSeq knows only gc's limits, so the registers that lowgo lacks start out taken.
	takenIntegers, takenFloats := max(intArgRegs-integers, 0), max(floatArgRegs-floats, 0)
	a := assignment{abiSeq: abiSeq{iregs: takenIntegers, fregs: takenFloats, stackBytes: frameStart}}
	if receiver != nil {
		a.addRcvr(receiver)
	}
	for _, typ := range values {
		end := a.stackBytes
		if a.addArg(typ) == nil {
			a.stackBytes = end // An empty value does not align the next one.
		}
	}
	a.stackBytes -= frameStart
	for i := range a.steps {
		switch step := &a.steps[i]; step.kind {
		case abiStepFloatReg:
			step.freg -= takenFloats
		case abiStepIntReg:
			step.ireg -= takenIntegers
		case abiStepPointer:
			step.ireg -= takenIntegers
			a.pointerRegisters.Set(step.ireg)
		}
	}
	return a
}

// markFramePointers adds the pointers of the values that went to the frame. The first has index first.
func (a *assignment) markFramePointers(bits *bitVector, values []*abi.Type, first int) {
	for i, typ := range values {
		if steps := a.stepsForValue(first + i); len(steps) > 0 && steps[0].kind == abiStepStack {
			addTypeBits(bits, steps[0].stkOff, typ)
		}
	}
}

func newAbiDesc(t *funcType, rcvr *abi.Type) abiDesc {
	var in, out assignment
	var resultStart uintptr
	for _, integers := range [...]int{integerArgumentRegisters, integerArgumentRegisters - 1} {
		in = assign(rcvr, t.InSlice(), integers, floatArgumentRegisters, 0)
		resultStart = align(in.stackBytes, 8)
		out = assign(nil, t.OutSlice(), integerResultRegisters, floatResultRegisters, resultStart)
		if in.stackBytes == 0 && out.stackBytes == 0 {
			break
		}
	}
	framePointers, firstArgument := new(bitVector), 0
	if rcvr != nil {
		firstArgument = 1
		if in.steps[0].kind == abiStepStack {
			framePointers.append(1)
		}
	}
	in.markFramePointers(framePointers, t.InSlice(), firstArgument)
	out.markFramePointers(framePointers, t.OutSlice(), 0)
	return abiDesc{
		call: in.abiSeq, ret: out.abiSeq,
		stackCallArgsSize: in.stackBytes, retOffset: resultStart, stackPtrs: framePointers,
		inRegPtrs: in.pointerRegisters, outRegPtrs: out.pointerRegisters,
	}
}

// setRegisters fills regs from the start. reflect reads pointers from a copy of the integers.
func setRegisters(regs *abi.RegArgs, integers []uintptr, floats []float64) {
	copy(regs.Ints[:], integers)
	regs.Ptrs = *(*[abi.IntArgRegs]unsafe.Pointer)(unsafe.Pointer(&regs.Ints))
	for i, f := range floats {
		regs.Floats[i] = math.Float64bits(f)
	}
}

func floatRegisters(regs *abi.RegArgs) *[abi.FloatArgRegs]float64 {
	return (*[abi.FloatArgRegs]float64)(unsafe.Pointer(&regs.Floats))
}

func resultRegisters(regs *abi.RegArgs) (r0, r1, r2, r3 uintptr, g0, g1, g2, g3 float64) {
	i, f := &regs.Ints, floatRegisters(regs)
	return i[0], i[1], i[2], i[3], f[0], f[1], f[2], f[3]
}

//go:lowgo_wrapper
func call(_ *abi.Type, function, frame unsafe.Pointer, frameSize, _, _ uint32, regs *abi.RegArgs) {
	i, f := &regs.Ints, floatRegisters(regs)
	if frameSize != 0 {
		i[frameRegister] = uintptr(frame)
	}
	r0, r1, r2, r3, g0, g1, g2, g3 := (*(*anyFunction)(unsafe.Pointer(&function)))(
		i[0], i[1], i[2], i[3], i[4], i[5], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7])
	setRegisters(regs, []uintptr{r0, r1, r2, r3}, []float64{g0, g1, g2, g3})
}

//go:linkname forwardRecover lowgo_recoverforward
func forwardRecover(wrapper, target uintptr)

//go:lowgo_wrapper
//go:noinline
func makeFuncStub(i0, i1, i2, i3, i4, i5 uintptr, f0, f1, f2, f3, f4, f5, f6, f7 float64) (
	r0, r1, r2, r3 uintptr, g0, g1, g2, g3 float64) {
	made := (*makeFuncImpl)(unsafe.Pointer(sys.GetClosurePtr()))
	var regs abi.RegArgs
	setRegisters(&regs, []uintptr{i0, i1, i2, i3, i4, i5}, []float64{f0, f1, f2, f3, f4, f5, f6, f7})
	if made.fn != nil {
		forwardRecover(made.makeFuncCtxt.fn, **(**uintptr)(unsafe.Pointer(&made.fn)))
	}
	callReflect(made, regs.Ptrs[frameRegister], new(bool), &regs)
	return resultRegisters(&regs)
}

//go:lowgo_wrapper
//go:noinline
func methodValueCall(i0, i1, i2, i3, i4, i5 uintptr, f0, f1, f2, f3, f4, f5, f6, f7 float64) (
	r0, r1, r2, r3 uintptr, g0, g1, g2, g3 float64) {
	bound := (*methodValue)(unsafe.Pointer(sys.GetClosurePtr()))
	var regs abi.RegArgs
	setRegisters(&regs, []uintptr{i0, i1, i2, i3, i4, i5}, []float64{f0, f1, f2, f3, f4, f5, f6, f7})
	_, _, method := methodReceiver("call", bound.rcvr, bound.method)
	forwardRecover(bound.fn, *(*uintptr)(method))
	callMethod(bound, regs.Ptrs[frameRegister], new(bool), &regs)
	return resultRegisters(&regs)
}
