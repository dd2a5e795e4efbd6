// The walks that crash reports need besides those of Traceback.h, and the printing of their frames.
#pragma once

#include "panic/Record.h"
#include "panic/Traceback.h"

#include <span>

namespace lowgo::panic {

/// Remembers a few answers, since a deep recursion asks about the same frames millions of times.
template <class Answer, Word size> class Recent {
public:
  const Answer &get(Word key, Answer (&find)(Word)) {
    Word slot = (key * 0x9e3779b97f4a7c15 >> 40) % size;
    if (keys[slot] != key) {
      keys[slot] = key;
      answers[slot] = find(key);
    }
    return answers[slot];
  }

private:
  Word keys[size] = {};
  Answer answers[size] = {};
};

/// A FrameId is an address within an instruction, with the count of inlined frames to skip above it.
constexpr int depthShift = 32;
constexpr FrameId frameIdOf(Word address, Word depth) { return address | depth << depthShift; }

using FrameVisitor = FunctionRef<bool(FrameId)>;
/// Calls its argument for each logical frame of some stack.
using Walk = FunctionRef<void(FrameVisitor)>;

/// From `frame` outwards, on a stack whose pending panics are `panics`.
void walkFrom(scheduler::MachineFrame frame, const abi::Panic *panics, FrameVisitor visit);
/// The frames of a panic that has been unwound to the bottom of its stack.
void walkUnwound(const abi::Panic *panic, FrameVisitor visit);

/// Whether tracebacks show the runtime's own frames and goroutines.
extern bool showsRuntime;

/// The heading, the frames and the "created by" lines.
void printGoroutine(scheduler::Goroutine *goroutine, Walk walk);
/// All but the current one, in the order of their ids. Printing must be locked.
std::span<scheduler::Goroutine *> listOtherGoroutines();
/// For a crash: prints those, with what they wait on. Defined in diagnose/, above its caller.
void reportOtherGoroutines();

} // namespace lowgo::panic
