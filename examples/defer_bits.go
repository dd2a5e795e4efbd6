// A defer under an if may or may not be pending. Its bit in deferBits says which.
package main

func transfer(amount int) {
	defer println("unlock")
	if amount > 100 {
		defer println("audit", amount)
	}
	println("pay", amount)
}

func main() {
	transfer(5)
	transfer(500)
}
