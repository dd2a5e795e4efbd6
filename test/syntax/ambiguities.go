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

type Length [len([3]int{})]int // CHECK: ArrayType <[[@LINE]]:13>

type Converted [len((*[3]int)(nil))]int // CHECK: ArrayType <[[@LINE]]:16>

type Product [N * min(N, M)]int // CHECK: ArrayType <[[@LINE]]:14>

type Literal[N *[]int] int // CHECK: Field <[[@LINE]]:14>

type Func[N *func(int) (a, b int)] int // CHECK: Field <[[@LINE]]:11>

type Grouped[N (struct{ a, b int })] int // CHECK: Field <[[@LINE]]:14>

var _ = <-chan (<-chan int)(nil) // CHECK: UnaryExpr <- <[[@LINE]]:9>
// CHECK-NEXT: CallExpr
// CHECK-NEXT: ChanType <[[@LINE-2]]
