// A select with only a default is no select at all: lowgo keeps just the body.
package main

func main() {
	select {
	default:
		println("nothing to wait for")
	}
}
