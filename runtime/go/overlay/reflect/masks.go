package reflect

import "internal/abi"

// emitGCMask does nothing. Descriptors have no pointer bitmaps to copy, because the collector reads none.
func emitGCMask(out []byte, base uintptr, typ *abi.Type, n uintptr) {}
