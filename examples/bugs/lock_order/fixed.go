// Accounts are always locked in the order of their numbers.
package main

import "sync"

type account struct {
	lock    sync.Mutex
	number  int
	balance int
}

func transfer(from, to *account, amount int) {
	first, second := from, to
	if first.number > second.number {
		first, second = second, first
	}
	first.lock.Lock()
	defer first.lock.Unlock()
	second.lock.Lock()
	defer second.lock.Unlock()
	from.balance -= amount
	to.balance += amount
}

func main() {
	a, b := &account{number: 1}, &account{number: 2}
	var all sync.WaitGroup
	all.Go(func() { transfer(a, b, 10) })
	all.Go(func() { transfer(b, a, 20) })
	all.Wait()
}
