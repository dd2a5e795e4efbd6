// By default an executable names its functions, for perf, and has no other symbols and no DWARF.
// RUN: %lowgo build -o %t %s && %t
// RUN: llvm-nm %t | FileCheck %s --implicit-check-not=main.Total --implicit-check-not=method:
// RUN: llvm-readelf --sections %t | not grep debug_
package main

var Total int

// CHECK: T main.main
func main() { Total++ }
