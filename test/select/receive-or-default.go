// A select with one receive and a default tries the receive once.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR --implicit-check-not=selectgo
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM --implicit-check-not=selectgo
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject(c chan int) {
	// WHY: :[[@LINE+4]]:2: selectnbrecv: it has one case and a default
	// IR: selected, recvOK := selectnbrecv(
	// IR-NEXT: if selected {
	// LLVM: @lowgo_selectnbrecv(
	select {
	case v, ok := <-c:
		println(v, ok)
	default:
		println("empty")
	}
}

func main() {
	c := make(chan int, 1)
	// OUT: empty
	subject(c)
	c <- 7
	close(c)
	// OUT-NEXT: 7 true
	subject(c)
	// OUT-NEXT: 0 false
	subject(c)
}
