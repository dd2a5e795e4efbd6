// A callee's buffer costs stack only while it runs, so a recursion that might call it stays small.
// RUN: %lowgo run %s 2>&1 | FileCheck %s
package main

import "runtime/debug"

var isRare bool

func small(k int) byte {
	var buffer [32 << 10]byte
	buffer[k&0x7fff] = 1
	return buffer[k*k&0x7fff]
}

func made(k int) byte {
	buffer := make([]byte, 32<<10)
	buffer[k&0x7fff] = 1
	return buffer[k*k&0x7fff]
}

func once(k int) (sum byte) {
	var buffer [32 << 10]byte
	for i := range buffer {
		buffer[i] = byte(i * k)
	}
	for i := 0; i < len(buffer); i += k + 1 {
		sum += buffer[i*k&0x7fff]
	}
	return sum
}

var (
	table   = map[int][32 << 10]byte{}
	reports = make(chan [32 << 10]byte, 1)
	report  [32 << 10]byte
)

// These need their room only for a temporary.
func lookUp(k int) byte { return table[1][k&0x7fff] }
func publish()          { reports <- report }

func descend(depth int) (sum byte) {
	if isRare {
		defer func() {
			var buffer [32 << 10]byte
			buffer[depth&0x7fff] = sum
			sum = buffer[int(sum)*depth&0x7fff]
		}()
		publish()
		return lookUp(depth) + small(depth) + made(depth) + once(depth)
	}
	if depth == 0 {
		return 0
	}
	return descend(depth-1) ^ byte(depth)
}

func main() {
	debug.SetMaxStack(32 << 20)
	println("deep:", descend(100_000)) // CHECK: deep: 160
	isRare = true
	descend(1)
}
