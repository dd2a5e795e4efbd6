// A select with one send and a default tries the send once.
// RUN: %lowgo emit --stage=lowered --func subject %s | FileCheck %s --check-prefix=IR --implicit-check-not=selectgo
// RUN: %lowgo emit --stage=llvm --func subject %s | FileCheck %s --check-prefix=LLVM --implicit-check-not=selectgo
// RUN: %lowgo explain %s | FileCheck %s --check-prefix=WHY
// RUN: %lowgo run %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
package main

func subject(c chan int) string {
	// WHY: :[[@LINE+3]]:2: selectnbsend: it has one case and a default
	// IR: if selectnbsend(
	// LLVM: call zeroext i1 @lowgo_selectnbsend(
	select {
	case c <- 7:
		return "sent"
	default:
		return "full"
	}
}

func main() {
	c := make(chan int, 1)
	// OUT: sent full full 7
	println(subject(c), subject(c), subject(nil), <-c)
}
