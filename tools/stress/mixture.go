// Mixture uses all of the runtime's services at once, each from a goroutine of its own, for a second.
// A fault shows as a crash, a hang or a lost update.
package main

import (
	"context"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"weak"
)

// A job is repeated, with a pause after each turn.
type job struct {
	run   func()
	pause time.Duration
}

var jobs = []job{
	{changeWorkers, 3 * time.Millisecond},
	{endLockedThread, 0},
	{blockLockedThread, 0},
	{count, 0},
	{count, time.Microsecond},
	{signalSelf, time.Millisecond},
	{runCommand, 20 * time.Millisecond},
	{raceDeadline, 0},
	{unwindNewStack, 0},
	{pullIterator, 0},
	{attachToObject, 10 * time.Microsecond},
	{stopTheWorld, 10 * time.Millisecond},
	{profile, 0},
	{tickUntilTimeout, 0},
}

var (
	pool          = sync.Pool{New: func() any { return new([200]int) }}
	lock          sync.Mutex
	countedLocked int64
	counted       atomic.Int64
	signals       = make(chan os.Signal, 1)
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func inNewGoroutine(body func()) {
	var group sync.WaitGroup
	group.Go(body)
	group.Wait()
}

func changeWorkers() { runtime.GOMAXPROCS(1 + rand.IntN(6)) }

func endLockedThread() {
	inNewGoroutine(func() {
		runtime.LockOSThread()
		time.Sleep(20 * time.Microsecond)
	})
}

func blockLockedThread() {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	syscall.Nanosleep(&syscall.Timespec{Nsec: 100_000}, nil)
	runtime.Gosched()
}

func count() {
	pool.Put(pool.Get())
	counted.Add(1)
	lock.Lock()
	defer lock.Unlock()
	countedLocked++
}

func signalSelf() {
	check(syscall.Kill(os.Getpid(), syscall.SIGUSR1))
	<-signals
}

func runCommand() { check(exec.Command("true").Run()) }

func raceDeadline() {
	reader, writer, err := os.Pipe()
	check(err)
	defer reader.Close()
	go func() {
		writer.Write(make([]byte, 100_000))
		writer.Close()
	}()
	check(reader.SetDeadline(time.Now().Add(rand.N(300 * time.Microsecond))))
	io.Copy(io.Discard, reader)
}

func panicAtDepth(depth int) {
	defer func() { depth++ }()
	if depth == 0 {
		runtime.Gosched()
		panic("deep enough")
	}
	panicAtDepth(depth - 1)
}

func unwindNewStack() {
	inNewGoroutine(func() {
		defer func() { recover() }()
		panicAtDepth(rand.IntN(1000))
	})
}

func pullIterator() {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for yield(0) {
			runtime.Gosched()
		}
	})
	defer stop()
	next()
	next()
}

func attachToObject() {
	object := new([10]int)
	runtime.SetFinalizer(object, func(*[10]int) {})
	runtime.AddCleanup(object, func(int) {}, 0)
	if weak.Make(object).Value() != object {
		panic("a weak pointer lost a live object")
	}
}

func stopTheWorld() {
	runtime.Stack(make([]byte, 1<<16), true)
	syscall.AllThreadsSyscall(syscall.SYS_GETPPID, 0, 0, 0)
	debug.FreeOSMemory()
}

func profile() {
	check(pprof.StartCPUProfile(io.Discard))
	time.Sleep(300 * time.Millisecond)
	pprof.StopCPUProfile()
}

func tickUntilTimeout() {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Microsecond)
	defer cancel()
	for ticks := time.Tick(7 * time.Microsecond); ctx.Err() == nil; {
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

func main() {
	signal.Notify(signals, syscall.SIGUSR1)
	end := time.Now().Add(time.Second)
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() {
			for time.Now().Before(end) {
				job.run()
				time.Sleep(job.pause)
			}
		})
	}
	running.Wait()
	if countedLocked != counted.Load() {
		panic("an update was lost")
	}
}
