// Exchange checks that each value sent on a channel is received exactly once and in order.
//
//	exchange FIRST-SEED ROUNDS SECONDS
//
// A round draws channels, goroutines and their habits from its seed. It stops after ROUNDS or SECONDS.
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A message has several words and a pointer, so that a torn copy or an early collection shows.
type message struct {
	sender, channel, sequence int
	check                     *int
}

func (m message) sum() int { return m.sender<<40 + m.channel<<32 + m.sequence }

// An actor is one goroutine's share of a round.
type actor struct {
	id       int
	seed     uint64
	random   *rand.Rand
	channels []chan message
	pace     pace
	sent     []int // For each channel.
	received []message
}

type pace int

const (
	brisk      pace = iota // Such goroutines gather on one worker, which then runs solo.
	thoughtful             // These are stolen, and so run in parallel.
	erratic                // These make workers come and go, and the world stop.
	paces
)

func spin(length time.Duration) {
	for start := time.Now(); time.Since(start) < length; {
	}
}

func (a *actor) dawdle() {
	switch draw := a.random.IntN(2000); {
	case a.pace == brisk:
	case a.pace == thoughtful:
		if draw < 250 {
			spin(time.Duration(draw) * 40)
		}
	case draw < 4:
		time.Sleep(50 * time.Microsecond)
	case draw < 8:
		syscall.Nanosleep(&syscall.Timespec{Nsec: 60_000}, nil)
	case draw < 16:
		spin(40 * time.Microsecond)
	case draw < 17:
		runtime.LockOSThread()
	case draw < 18:
		runtime.GC()
	case draw < 200:
		runtime.UnlockOSThread()
		runtime.Gosched()
	}
}

func (a *actor) fail(what string, m message) {
	panic(fmt.Sprintf("seed %d: %s: value %d from sender %d on channel %d", a.seed, what, m.sequence, m.sender, m.channel))
}

func (a *actor) next(channel int) message {
	m := message{a.id, channel, a.sent[channel], nil}
	m.check = new(m.sum())
	return m
}

// accept forgets a channel that has been closed.
func (a *actor) accept(channel int, m message, isOpen bool) {
	switch {
	case !isOpen && m != message{}:
		a.fail("a closed channel gave a value", m)
	case !isOpen:
		a.channels[channel] = nil
	case m.channel != channel || *m.check != m.sum():
		a.fail("damaged", m)
	default:
		a.received = append(a.received, m)
	}
}

func (a *actor) pick() int { return a.random.IntN(len(a.channels)) }

// trySend uses one of the forms of sending, some of which may do something else instead.
func (a *actor) trySend() {
	i, j, k := a.pick(), a.pick(), a.pick()
	switch a.random.IntN(5) {
	case 0:
		a.channels[i] <- a.next(i)
		a.sent[i]++
	case 1:
		select {
		case a.channels[i] <- a.next(i):
			a.sent[i]++
		default:
		}
	case 2:
		select {
		case a.channels[i] <- a.next(i):
			a.sent[i]++
		case a.channels[j] <- a.next(j):
			a.sent[j]++
		}
	case 3:
		select {
		case a.channels[i] <- a.next(i):
			a.sent[i]++
		case m, isOpen := <-a.channels[j]:
			a.accept(j, m, isOpen)
		default:
		}
	case 4:
		select {
		case a.channels[i] <- a.next(i):
			a.sent[i]++
		case a.channels[j] <- a.next(j):
			a.sent[j]++
		case m, isOpen := <-a.channels[k]:
			a.accept(k, m, isOpen)
		case m, isOpen := <-a.channels[i]:
			a.accept(i, m, isOpen)
		}
	}
}

// tryReceive always listens on the channel `home`, so that no sender waits for ever.
func (a *actor) tryReceive(home int) {
	other := a.pick()
	switch a.random.IntN(5) {
	case 0:
		m, isOpen := <-a.channels[home]
		a.accept(home, m, isOpen)
	case 1:
		select {
		case m, isOpen := <-a.channels[home]:
			a.accept(home, m, isOpen)
		default:
		}
	case 2, 3:
		select {
		case m, isOpen := <-a.channels[home]:
			a.accept(home, m, isOpen)
		case m, isOpen := <-a.channels[other]:
			a.accept(other, m, isOpen)
		}
	case 4:
		select {
		case m, isOpen := <-a.channels[home]:
			a.accept(home, m, isOpen)
		case <-time.After(time.Duration(a.random.IntN(20_000))):
		}
	}
}

// verify returns the number of values. Each receiver must have seen each sender's values in rising order.
func verify(senders, actors []*actor) (values int) {
	type stream struct{ sender, channel int }
	seen := map[stream][]bool{}
	for _, a := range senders {
		for channel, count := range a.sent {
			seen[stream{a.id, channel}] = make([]bool, count)
			values += count
		}
	}
	missing := values
	for _, a := range actors {
		least := map[stream]int{}
		for _, m := range a.received {
			switch s := (stream{m.sender, m.channel}); {
			case m.sequence >= len(seen[s]):
				a.fail("received but not sent", m)
			case seen[s][m.sequence]:
				a.fail("received twice", m)
			case m.sequence < least[s]:
				a.fail("out of order", m)
			default:
				seen[s][m.sequence], least[s] = true, m.sequence
				missing--
			}
		}
	}
	if missing != 0 {
		panic(fmt.Sprintf("seed %d: %d values were lost", senders[0].seed, missing))
	}
	return values
}

func round(seed uint64) (values int) {
	random := rand.New(rand.NewPCG(seed, 0))
	channels := make([]chan message, 1+random.IntN(4))
	for i := range channels {
		channels[i] = make(chan message, []int{0, 0, 1, 2, 7, 64}[random.IntN(6)])
	}
	senders, receivers := 1+random.IntN(6), len(channels)+random.IntN(5)
	if random.IntN(20) == 0 {
		senders, receivers = 40*senders, 40*receivers // Enough for small stacks and for full run queues.
	}
	attempts := 1 + random.IntN(6000/senders)
	usualPace := pace(random.IntN(int(paces)))

	var actors []*actor
	var sending, receiving sync.WaitGroup
	for id := range senders + receivers {
		a := &actor{id: id, seed: seed, random: rand.New(rand.NewPCG(seed, uint64(id+1))), pace: usualPace}
		a.channels, a.sent = append(a.channels, channels...), make([]int, len(channels))
		if random.IntN(8) == 0 {
			a.pace = pace(random.IntN(int(paces)))
		}
		actors = append(actors, a)
		if id < senders {
			sending.Go(func() { a.send(attempts) })
		} else {
			receiving.Go(func() { a.receive(id % len(channels)) })
		}
	}
	sending.Wait()
	for _, channel := range channels {
		close(channel)
	}
	receiving.Wait()
	return verify(actors[:senders], actors)
}

func (a *actor) send(attempts int) {
	for range attempts {
		a.dawdle()
		a.trySend()
	}
}

func (a *actor) receive(home int) {
	for a.channels[home] != nil {
		a.dawdle()
		a.tryReceive(home)
	}
}

func argument(index int) uint64 {
	number, err := strconv.ParseUint(os.Args[index], 10, 64)
	if err != nil {
		panic(err)
	}
	return number
}

func main() {
	deadline := time.Now().Add(time.Duration(argument(3)) * time.Second)
	rounds, values := uint64(0), 0
	for ; rounds < argument(2) && time.Now().Before(deadline); rounds++ {
		values += round(argument(1) + rounds)
	}
	fmt.Println(rounds, "rounds,", values, "values")
}
