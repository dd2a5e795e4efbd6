// explain --json prints one object for each statement, in source order.
// RUN: %lowgo explain --json %s | FileCheck %s
// RUN: %lowgo explain --json %s | count 2
package main

type worker struct{}

func (*worker) run() {
	// CHECK: {"package":"main","file":"{{.*}}json.go","line":[[@LINE+1]],"column":2,"function":"main.(*worker).run","statement":"defer","lowering":"open-coded","reason":"{{.+}}","source":"defer println()"}
	defer println()
	// CHECK-NEXT: "line":[[@LINE+1]],"column":2,"function":"main.(*worker).run","statement":"select","lowering":"block"
	select {}
}

func main() {}
