// A select with one send is a blocking send.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR --implicit-check-not=selectgo
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM --implicit-check-not=selectgo
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject(c chan int) {
	// WHY: :[[@LINE+3]]:2: chansend1: it has one case and no default
	// IR: chansend1({{.*}}, 8)
	// LLVM: call void @lowgo_chansend1({{.*}}, i64 8)
	select {
	case c <- 7:
	}
}

func main() {
	c := make(chan int)
	go subject(c)
	// OUT: 7
	println(<-c)
}
