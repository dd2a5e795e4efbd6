// Closing a channel releases every goroutine that is receiving from it, directly, by range or in a select.
// RUN: %lowgo build -o %t %s && bash %S/Inputs/compare.sh %s %t
// RUN: %lowgo build -O0 -o %t %s && bash %S/Inputs/compare.sh %s %t
package main

func main() {
	gate, arrived, out := make(chan int), make(chan bool), make(chan int)
	const n = 300
	for i := 0; i < n; i++ {
		go func(style int) {
			arrived <- true
			v := 0
			switch style {
			case 0:
				v = <-gate
			case 1:
				for range gate {
					v++
				}
			default:
				select {
				case v = <-gate:
				case v = <-make(chan int):
				}
			}
			out <- v + 1
		}(i % 3)
	}
	for i := 0; i < n; i++ {
		<-arrived
	}
	close(gate)
	sum := 0
	for i := 0; i < n; i++ {
		sum += <-out
	}
	println(sum)
	close(gate)
}
