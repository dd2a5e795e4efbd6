// A pipe's reader is woken by data, by its deadline and by Close, and a blocked system call holds up nobody.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"
)

func soon(f func()) { time.AfterFunc(5*time.Millisecond, f) }

func main() {
	runtime.GOMAXPROCS(1)
	reader, writer, _ := os.Pipe()
	buffer := make([]byte, 8)

	soon(func() { writer.WriteString("data") })
	n, err := reader.Read(buffer)
	// CHECK: data <nil>
	fmt.Println(string(buffer[:n]), err)

	reader.SetReadDeadline(time.Now().Add(5 * time.Millisecond))
	_, err = reader.Read(buffer)
	// CHECK-NEXT: deadline true
	fmt.Println("deadline", errors.Is(err, os.ErrDeadlineExceeded))

	reader.SetReadDeadline(time.Time{})
	soon(func() { reader.Close() })
	_, err = reader.Read(buffer)
	// CHECK-NEXT: closed true
	fmt.Println("closed", errors.Is(err, os.ErrClosed))

	_, err = writer.WriteString("nobody reads")
	// CHECK-NEXT: broken pipe true
	fmt.Println("broken pipe", errors.Is(err, syscall.EPIPE))

	var blocking [2]int
	syscall.Pipe(blocking[:])
	soon(func() { syscall.Write(blocking[1], []byte("raw")) })
	n, err = syscall.Read(blocking[0], buffer)
	// CHECK-NEXT: raw <nil>
	fmt.Println(string(buffer[:n]), err)
}
