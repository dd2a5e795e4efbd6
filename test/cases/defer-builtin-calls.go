// Built-in functions can be deferred, and their arguments are evaluated at the defer statement.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func work(m map[string]int, c chan int, dst []byte) {
	key, src := "a", "old"
	defer delete(m, key)
	defer copy(dst, src)
	defer close(c)
	defer println("deferred", key, len(m))
	key, src, c = "b", "new", nil
	m["c"] = 3
}

func main() {
	m, c, dst := map[string]int{"a": 1, "b": 2}, make(chan int), []byte("....")
	work(m, c, dst)
	_, open := <-c
	println(m["a"], m["b"], len(m), open, string(dst))
	why := "deferred panic"
	defer panic(why)
	why = "wrong"
	println("end of main")
}
