// How the value of a panic that nobody recovered is printed.

package runtime

import "unsafe"

// describePanic turns errors and Stringers into strings. It runs the program's own methods, so the C++
// runtime calls it before it starts on the report.
func describePanic(value any) any {
	defer func() {
		const prefix = "panic while printing panic value: "
		failure := recover()
		if text, ok := failure.(string); ok {
			fatal(prefix + text)
		} else if failure != nil {
			fatal(prefix + "type " + unpack(failure).typ.String())
		}
	}()
	switch value := value.(type) {
	case error:
		return value.Error()
	case interface{ String() string }:
		return value.String()
	}
	return value
}

// printPanicValue prints a basic value, as a conversion if its type is the program's own.
// Of any other value it prints the type and address.
func printPanicValue(value any) {
	e := unpack(value)
	if e.typ == nil {
		print("nil")
		return
	}
	before, after := "(", ")"
	switch k := e.typ.kind; {
	case k == kindString:
		before, after = `("`, `")`
	case k == kindComplex64 || k == kindComplex128:
		before, after = "", ""
	case k > kindComplex128:
		print("(", e.typ.String(), ") ", e.data)
		return
	}
	if e.typ.packagePath() == "" {
		printBasic(e.typ.kind, e.data)
		return
	}
	print(e.typ.String(), before)
	printBasic(e.typ.kind, e.data)
	print(after)
}

func printBasic(k kind, data unsafe.Pointer) {
	switch k {
	case kindBool:
		print(*(*bool)(data))
	case kindInt8:
		print(*(*int8)(data))
	case kindInt16:
		print(*(*int16)(data))
	case kindInt32:
		print(*(*int32)(data))
	case kindInt, kindInt64:
		print(*(*int64)(data))
	case kindUint8:
		print(*(*uint8)(data))
	case kindUint16:
		print(*(*uint16)(data))
	case kindUint32:
		print(*(*uint32)(data))
	case kindUint, kindUint64, kindUintptr:
		print(*(*uint64)(data))
	case kindFloat32:
		print(*(*float32)(data))
	case kindFloat64:
		print(*(*float64)(data))
	case kindComplex64:
		print(*(*complex64)(data))
	case kindComplex128:
		print(*(*complex128)(data))
	case kindString:
		printIndented(*(*string)(data))
	}
}

// printIndented indents every line but the first, so that no message can pass for a traceback.
func printIndented(text string) {
	for {
		line, rest, found := cut(text, '\n')
		print(line)
		if !found {
			return
		}
		print("\n\t")
		text = rest
	}
}

// cut splits text around the first separator.
func cut(text string, separator byte) (before, after string, found bool) {
	for i := 0; i < len(text); i++ {
		if text[i] == separator {
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}
