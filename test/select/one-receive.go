// A select with one receive is a blocking receive, which also reports `ok` only if that is wanted.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR --implicit-check-not=selectgo
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM --implicit-check-not=selectgo
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject(c chan int) {
	// WHY: :[[@LINE+3]]:2: chanrecv1: it has one case and no default
	// IR: chanrecv1({{.*}}, &received, 8)
	// LLVM: call void @lowgo_chanrecv1(
	select {
	case v := <-c:
		// OUT: 7
		println(v)
	}
	// WHY: :[[@LINE+3]]:2: chanrecv2: it has one case and no default
	// IR: ok2 = chanrecv2(
	// LLVM: call zeroext i1 @lowgo_chanrecv2(
	select {
	case v, ok := <-c:
		// OUT-NEXT: 0 false
		println(v, ok)
	}
}

func main() {
	c := make(chan int)
	go func() {
		c <- 7
		close(c)
	}()
	subject(c)
}
