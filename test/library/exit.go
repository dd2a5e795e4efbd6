// os.Exit skips deferred calls, and a function that calls it keeps its defer in a record.
// RUN: not %lowgo run %s 2>&1 | FileCheck %s --implicit-check-not=deferred
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=EXPLAIN
package main

import (
	"fmt"
	"os"
)

func main() {
	// EXPLAIN: :[[@LINE+1]]:2: {{.*}}deferprocStack{{.*}}os.Exit
	defer fmt.Println("deferred")
	// CHECK: leaving
	fmt.Println("leaving")
	os.Exit(3)
}
