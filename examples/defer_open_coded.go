// A few defers outside loops are open-coded: a bit each in deferBits, and direct calls at the exit.
package main

func divide(a, b int) (quotient int, problem string) {
	defer func() {
		if fault := recover(); fault != nil {
			problem = fault.(error).Error()
		}
	}()
	return a / b, "fine"
}

func main() {
	defer println("done")
	println(divide(6, 3))
	println(divide(1, 0))
}
