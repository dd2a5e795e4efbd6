// Where the grammar allows two readings, the parser takes the specification's.
// RUN: %lowgo emit --stage=ast %s | FileCheck %s
package p

const N, M = 1, 2

type Array [N * M]int // CHECK: ArrayType <[[@LINE]]:12>

type Generic[N *int,] int // CHECK: UnaryExpr * <[[@LINE]]:16>

type Union[N *int | ~string] int // CHECK: Field <[[@LINE]]:12>

type Fields struct {
	a [N]int      // CHECK: ArrayType <[[@LINE]]:4>
	Generic[*int] // CHECK: IndexExpr <[[@LINE]]:9>
}

var _ = (<-chan <-chan int)(nil) // CHECK: ChanType <-chan <[[@LINE]]:10>
// CHECK-NEXT: ChanType <-chan

var _ = <-chan int(nil) // CHECK: UnaryExpr <- <[[@LINE]]:9>

func f(x, y bool) {
	if x == y { // CHECK: Name y <[[@LINE]]:10>
	} // CHECK-NEXT: BlockStmt
}
