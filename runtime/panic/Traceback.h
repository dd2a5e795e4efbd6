// Logical frames: the calls that Go's source shows, whatever was inlined or has been unwound by a pending
// panic.
#pragma once

#include "scheduler/Goroutine.h"

#include <array>
#include <string_view>

namespace lowgo::panic {

/// Names one logical frame, in the way that runtime.Callers needs: it looks like a return address, and one
/// less names the same frame.
using FrameId = Word;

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

/// Visits the current goroutine's frames, innermost first, until `visit` returns false. It leaves out
/// wrappers and C++ functions, shows runtime.gopanic where a panic began, and ends with runtime.goexit.
void walkFrames(FunctionRef<bool(FrameId)> visit);
/// The same for another goroutine, with the world stopped.
void walkFrames(scheduler::Goroutine *goroutine, FunctionRef<bool(FrameId)> visit);

/// Prints `file:line`.
void printLine(const FrameDescription &frame);

/// runtime.Stack. Returns the length of the text.
Int formatStacks(Byte *buffer, Int capacity, bool all);

} // namespace lowgo::panic
