// The offsets that assembly shares with C++. Each struct checks its own.
#pragma once

// NOLINTBEGIN(modernize-macro-to-enum)
// platform::ThreadBlock
#define THREAD_GOROUTINE 8
#define THREAD_SEGMENT 24
#define THREAD_SYSTEM_STACK 32
#define THREAD_SAVED_CONTEXT 40
#define THREAD_PINS 48
#define THREAD_STACK_LIMIT 112
#define THREAD_YIELD_REQUEST 120

// platform::Segment
#define SEGMENT_LIMIT 0
#define SEGMENT_NEXT 8
#define SEGMENT_PREVIOUS 16
#define SEGMENT_CALLER_FRAME 24

// scheduler::Goroutine
#define GOROUTINE_CONTEXT 0
// NOLINTEND(modernize-macro-to-enum)
