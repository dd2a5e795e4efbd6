// Any other select goes to selectgo, with its sends first in the scase array.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject(in chan int, out chan string) {
	// WHY: :[[@LINE+10]]:2: selectgo: it has 2 cases (1 to send, 1 to receive) and a default
	// IR: var cases [2]scase
	// IR-NEXT: cases[0] = scase{out, &
	// IR-NEXT: cases[1] = scase{in, &received}
	// IR-NEXT: var order [4]uint16
	// IR-NEXT: chosen, recvOK := selectgo(&cases, &order, 1, 1, false)
	// IR-NEXT: switch chosen {
	// IR: case -1:
	// LLVM: @lowgo_selectgo(ptr %cases, ptr %order, i64 1, i64 1, i1 zeroext false)
	// LLVM: switch i64
	select {
	case v := <-in:
		println("received", v)
	case out <- "word":
		println("sent")
	default:
		println("neither")
	}
}

func main() {
	in, out := make(chan int, 1), make(chan string, 1)
	// OUT: sent
	subject(in, out)
	// OUT-NEXT: neither
	subject(in, out)
	in <- 7
	// OUT-NEXT: received 7
	subject(in, out)
}
