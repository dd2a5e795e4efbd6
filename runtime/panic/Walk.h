// Logical frames: the calls that Go's source shows, whatever was inlined or has been unwound by a pending
// panic.
#pragma once

#include "panic/Record.h"
#include "scheduler/Goroutine.h"

#include <array>
#include <string_view>

namespace lowgo::panic {

/// Names one logical frame, in the way that runtime.Callers needs: it looks like a return address, and one
/// less names the same frame.
using FrameId = Word;

/// A FrameId is an address within an instruction, with the count of inlined frames to skip above it.
constexpr int depthShift = 32;
constexpr FrameId frameIdOf(Word address, Word depth) { return address | depth << depthShift; }

/// The same frame, named by the call that was inlined into it rather than by the address within that call.
/// So, as in gc, one call has one id, however many calls its callee makes.
FrameId independentOfCallee(FrameId id);

struct FrameDescription {
  std::string_view function; ///< Empty if the id names no frame.
  std::string_view file;     ///< For the standard library, from its src folder.
  Int line;
  Word entry; ///< Of the machine function that holds the frame.
  bool isInlined;
  Int startLine; ///< Of the function.
  /// The Go distribution, if the file is in it and the program was built without -trimpath.
  std::string_view distribution;

  /// The file's whole path, in parts.
  std::array<std::string_view, 3> path() const {
    return {distribution, distribution.empty() ? "" : "/src/", file};
  }
};

/// Also takes a function's entry address.
FrameDescription describeFrame(FrameId frame);

using FrameVisitor = FunctionRef<bool(FrameId)>;

/// Visits the current goroutine's frames, innermost first, until `visit` returns false. It leaves out
/// wrappers and C++ functions, shows runtime.gopanic where a panic began, and ends with runtime.goexit.
void walkFrames(FrameVisitor visit);
/// The same for another goroutine, with the world stopped.
void walkFrames(scheduler::Goroutine *goroutine, FrameVisitor visit);
/// From `frame` outwards, on a stack whose pending panics are `panics`.
void walkFrom(scheduler::MachineFrame frame, const abi::Panic *panics, FrameVisitor visit);
/// The frames of a panic that has been unwound to the bottom of its stack.
void walkUnwound(const abi::Panic *panic, FrameVisitor visit);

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

} // namespace lowgo::panic
