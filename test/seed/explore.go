// --explore stops at the first failure, shows its output, and prints a command that repeats it.
// RUN: not %lowgo run -explore=200 -O1 %s --explore "it's mine" 2> %t.log
// RUN: FileCheck %s < %t.log
// RUN: not sh -c "$(tail -n 1 %t.log | sed 's/--seed/--events 9 --seed/')" 2>&1 | FileCheck %s --check-prefix=EVENTS
// RUN: not %lowgo run --events 5 %s 2>&1 | FileCheck %s --check-prefix=USAGE
package main

// CHECK:      panic: close of closed channel
// CHECK:      lowgo: seed [[SEED:[0-9]+]] failed, on run [[SEED]] of 200: exit status 2
// CHECK:      lowgo run --seed [[SEED]] -O1 {{.*}}explore.go --explore 'it'\''s mine'
// USAGE:      --events needs --seed or --explore

// EVENTS:     panic: close of closed channel
// EVENTS:     lowgo: the last {{[0-9]}} channel events of seed
func stop(done, stopped chan bool) {
	// EVENTS-COUNT-2: ms goroutine {{[23]}} select took the default at {{.*}}explore.go:[[@LINE+1]]
	select {
	case <-done:
	default:
		// EVENTS: ms goroutine {{[23]}} closed #[[DONE:[12]]] at {{.*}}explore.go:[[@LINE+2]]
		// EVENTS: ms goroutine {{[23]}} panics closing closed #[[DONE]] at {{.*}}explore.go:[[@LINE+1]]
		close(done)
	}
	stopped <- true
}

func main() {
	// EVENTS: #[[DONE]] is chan bool (cap 0) made at {{.*}}explore.go:[[@LINE+1]]
	done := make(chan bool)
	stopped := make(chan bool)
	go stop(done, stopped)
	go stop(done, stopped)
	<-stopped
	<-stopped
}
