// A mutex excludes while workers come and go, which turns locked instructions on and off.
// RUN: %lowgo build -o %t %s
// RUN: env GOMAXPROCS=1 %t | FileCheck %s
// RUN: env GOMAXPROCS=2 %t | FileCheck %s
// RUN: env GOMAXPROCS=8 %t | FileCheck %s
package main

import (
	"fmt"
	"sync"
	"time"
)

func main() {
	var lock sync.Mutex
	total := 0
	for round := range 200 {
		var group sync.WaitGroup
		for range 1 + round%4 {
			group.Go(func() {
				for range 20_000 {
					lock.Lock()
					total++
					lock.Unlock()
				}
			})
		}
		group.Wait()
		time.Sleep(time.Duration(round%3) * 100 * time.Microsecond)
	}
	// CHECK: 10000000
	fmt.Println(total)
}
