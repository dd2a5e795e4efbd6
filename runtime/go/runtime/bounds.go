// Failed index and slice bounds. The message is put together only when someone asks for it.

package runtime

// The values of abi::BoundsFault.
const (
	faultIndex = iota
	faultSliceHighLength
	faultSliceHighCapacity
	faultSliceLow
	faultSlice3MaxLength
	faultSlice3MaxCapacity
	faultSlice3High
	faultSlice3Low
	faultArrayConversion

	unsignedBound = 16
)

type boundsError struct {
	value, limit int
	fault        uint8
	unsigned     bool
}

func panicBounds(value, limit, fault int) {
	panic(boundsError{value, limit, uint8(fault &^ unsignedBound), fault&unsignedBound != 0})
}

func (boundsError) RuntimeError() {}

func (e boundsError) Error() string { return "runtime error: " + e.describe() }

func (e boundsError) describe() string {
	value, limit := decimal(uint64(e.value)), decimal(uint64(e.limit))
	length, capacity := " with length "+limit, " with capacity "+limit
	if e.value < 0 && !e.unsigned {
		// A negative bound is wrong whatever the limit.
		value, limit, length, capacity = "-"+decimal(uint64(-e.value)), "", "", ""
	}
	const slice = "slice bounds out of range "
	switch e.fault {
	case faultIndex:
		return "index out of range [" + value + "]" + length
	case faultSliceHighLength:
		return slice + "[:" + value + "]" + length
	case faultSliceHighCapacity:
		return slice + "[:" + value + "]" + capacity
	case faultSliceLow:
		return slice + "[" + value + ":" + limit + "]"
	case faultSlice3MaxLength:
		return slice + "[::" + value + "]" + length
	case faultSlice3MaxCapacity:
		return slice + "[::" + value + "]" + capacity
	case faultSlice3High:
		return slice + "[:" + value + ":" + limit + "]"
	case faultSlice3Low:
		return slice + "[" + value + ":" + limit + ":]"
	}
	return "cannot convert slice" + length + " to array or pointer to array with length " + value
}

func decimal(n uint64) string {
	var digits [20]byte
	for i := len(digits) - 1; ; i-- {
		digits[i] = '0' + byte(n%10)
		if n /= 10; n == 0 {
			return string(digits[i:])
		}
	}
}
