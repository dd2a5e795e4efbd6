// A variable that is never written is a constant. One that is never read stays, for it keeps its object alive.
// RUN: %lowgo emit --stage=optimized %s | FileCheck %s
package main

var (
	limit = 1234
	kept  *int
)

// CHECK-LABEL: define {{.*}}@main.main(
// CHECK-DAG: store ptr {{.*}}@main.kept
// CHECK-DAG: store i64 1234
func main() {
	kept = new(int)
	*kept = limit
}
