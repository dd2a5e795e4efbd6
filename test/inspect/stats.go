// --stats tells all eight outcomes of a select apart, whatever its lowering, and counts each kind of defer.
// RUN: env GOMAXPROCS=1 %lowgo run --stats %s 2>&1 | FileCheck %s
// RUN: %lowgo emit --stage=llvm %s | not grep lowgo_count
// The cache does not hand the counted code to an ordinary build.
// RUN: %lowgo build -o %t %s && not grep -q '"lowering"' %t
// CHECK: recovered 3
// CHECK: lowgo --stats: 9 sites ran
package main

// CHECK:      :[[@LINE+6]]:2: selectgo: ran 8 times, parked for {{[0-9.]+.*}}s
// CHECK-NEXT: select {
// CHECK-NEXT: line [[@LINE+5]]: case <-in: won 4 times: 1 from a waiting sender, 1 from the buffer, 1 from a closed channel, 1 after parking for
// CHECK-NEXT: line [[@LINE+5]]: case out <- 1: won 4 times: 1 to a waiting receiver, 2 into the buffer, 1 on a closed channel
// CHECK-NEXT: line [[@LINE+5]]: case <-never: never won
func either(in, out, never chan int) {
	select {
	case <-in:
	case out <- 1:
	case <-never:
	}
}

// CHECK: :[[@LINE+4]]:2: selectnbrecv: ran 3 times{{$}}
// CHECK: case <-in: won 1 time: 1 from the buffer
// CHECK: default: won 2 times: 2 with no case ready
func poll[T any](in chan T) {
	select {
	case <-in:
	default:
	}
}

// partner returns once a goroutine waits in `wait`. There is one worker, so it gets there without a pause.
func partner(wait func()) {
	started := make(chan bool, 1)
	go func() {
		started <- true
		wait()
	}()
	<-started
}

func selects() {
	direct, buffered, closed := make(chan int), make(chan int, 2), make(chan int)
	close(closed)
	partner(func() { direct <- 1 })
	either(direct, nil, nil)
	partner(func() { <-direct })
	either(nil, direct, nil)
	go func() { direct <- 1 }()
	either(direct, nil, nil)
	either(nil, buffered, nil)
	either(nil, buffered, nil)
	either(buffered, nil, nil)
	either(closed, nil, nil)
	poll(buffered)
	poll(buffered)
	poll(make(chan string))
	defer func() { recover() }() // CHECK: :[[@LINE]]:2: open-coded: ran 1 time, with at most 1 call pending{{$}}
	either(nil, closed, nil)
}

func nothing() {}

func loop(n int) {
	defer nothing() // CHECK: :[[@LINE]]:2: deferprocStack: ran 2 times, with at most 1 record pending{{$}}
	for range n {
		defer nothing() // CHECK: :[[@LINE]]:3: deferproc: ran 1005 times, with at most 1000 records pending{{$}}
	}
}

func recurse(depth int) {
	defer nothing() // CHECK: :[[@LINE]]:2: open-coded: ran 10 times, with at most 5 calls pending{{$}}
	if depth > 1 {
		recurse(depth - 1)
	}
}

func three(yield func() bool) { _ = yield() && yield() && yield() }

func panics() {
	calls := 0
	defer func() { println(recover().(string), calls) }() // CHECK: :[[@LINE]]:2: deferprocStack: ran 1 time,
	for range three {
		defer func() { calls++ }() // CHECK: :[[@LINE]]:3: deferproc: ran 3 times, with at most 3 records pending{{$}}
	}
	panic("recovered")
}

func main() {
	selects()
	loop(1000)
	loop(5)
	recurse(5)
	recurse(5)
	panics()
	select { // CHECK: :[[@LINE]]:2: none: ran 1 time
	default:
	}
}

// CHECK: most often: {{.*}}ran 1005 times
