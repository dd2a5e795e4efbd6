// Arithmetic on a secret bit stays arithmetic. As a select, it could end as a branch or a chosen address.
// RUN: %lowgo emit --stage=optimized --func choose %s | FileCheck %s --check-prefix=IR
// RUN: %lowgo emit --stage=optimized --func mask %s | FileCheck %s --check-prefix=IR
// IR: define
// IR-NOT: {{(select|br) i1}}
// IR: ret i64
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import (
	"crypto/subtle"
	"syscall"
	"unsafe"
)

//go:noinline
func choose(secret byte, a, b int) int {
	return subtle.ConstantTimeSelect(subtle.ConstantTimeByteEq(secret, 3), a, b)
}

//go:noinline
func mask(secret uint64, a, b uint64) uint64 {
	all := -(secret >> 63)
	return a&all | b&^all
}

const rows, page = 16, 4096

//go:noinline
func lookUp(out, table []byte, secret byte) {
	for i := range rows {
		subtle.ConstantTimeCopy(subtle.ConstantTimeByteEq(byte(i), secret), out, table[i*page:][:len(out)])
	}
}

func main() {
	println(choose, mask, lookUp)
	table, _ := syscall.Mmap(-1, 0, rows*page, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	lookUp(make([]byte, 256), table, 11)
	var isTouched [rows]byte
	syscall.Syscall(syscall.SYS_MINCORE, uintptr(unsafe.Pointer(&table[0])), rows*page, uintptr(unsafe.Pointer(&isTouched)))
	touched := 0
	for _, each := range isTouched {
		touched += int(each & 1)
	}
	println("rows read:", touched) // CHECK: rows read: 16
}
