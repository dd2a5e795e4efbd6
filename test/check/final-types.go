// Untyped operands get the type of their context, and generic functions get their type arguments.
// RUN: %lowgo emit --stage=typed --func subject %s | FileCheck %s
package p

type Flag bool
type Names []string

func apply[S ~[]E, E, R any](s S, f func(E) R) (r R) { return }
func identity[T any](t T) T                          { return t }

func subject(n uint, m map[int]*int, names Names) {
	var _ int8 = 1<<n + 2    // CHECK: BasicLit 1 <[[@LINE]]:15>: int8 = 1
	var _ Flag = n > 1       // CHECK: BinaryExpr > <[[@LINE]]:17>: Flag
	var _ any = 'a'          // CHECK: BasicLit 'a' <[[@LINE]]:14>: int32 = 97
	m[0] = nil               // CHECK: Name nil <[[@LINE]]:9> nil: *int
	_, _ = m[0]              // CHECK: IndexExpr <[[@LINE]]:10>: *int, ok
	apply(names, identity)   // CHECK: Name apply <[[@LINE]]:2> func with Names, string, string
	identity(1 + 0.5)        // CHECK: Name identity <[[@LINE]]:2> func with float64
}
