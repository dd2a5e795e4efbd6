// A defer in a loop can be pending many times over, so it takes a pooled record: deferproc.
package main

func main() {
	for _, step := range []string{"create table", "add index", "load rows"} {
		println("do", step)
		defer println("undo", step)
	}
}
