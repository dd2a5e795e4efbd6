// The scheduler's policy in a seeded run, where the seed alone decides what happens.
//
// There is one worker. It never goes idle, but passes from thread to thread for locked goroutines and lasting
// system calls. Every switch goes through the scheduling loop. Time is virtual: it creeps on as goroutines
// work, and jumps when all of them wait. Call none of this unless platform::isSeeded().
#pragma once

#include "platform/Clock.h"
#include "platform/Seeded.h"
#include "scheduler/Goroutine.h"
#include "scheduler/Timer.h"

namespace lowgo::scheduler::seeded {

// SeededRun.cpp

/// Reads the seed, and sets the clocks and random numbers from it.
void initialize();
Word seed();

/// For a new goroutine.
Priority drawPriority(Word id);
void makeRunnable(Goroutine *goroutine);
/// For the scheduling loop. It lets time pass until there is one.
Goroutine *findRunnable();
/// Lets the others go first.
void yield();

/// For Go code that reads the clock, which must never see it stand still.
void chargeClockReading();
/// Perhaps holds the program up until `when`, as a busy machine might, if that is soon.
bool stallUntil(platform::Nanoseconds when);

/// What the worker's last thread kept for it comes to this one, so that it is no matter which that is.
void takeOverFrom(Thread *previous);

// SeededOutside.cpp

/// Says, once, that the seed no longer decides everything.
void noteOutside(const char *cause);
void noteSystemCall(Int number);
void notePolledDescriptor(int descriptor);
/// A goroutine is back from a system call that had lost the worker, and is in the global queue.
void noteReturn();

/// A timer that can only end the program, and so does not excuse a deadlock.
extern const Timer *watchdog;

/// With nothing runnable: waits in real time if only that can help, and returns whether it did so.
bool awaitOutside(platform::Nanoseconds nextTimer);

/// The body of the monitor's thread.
[[noreturn]] void monitor();

} // namespace lowgo::scheduler::seeded
