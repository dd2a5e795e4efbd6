// Writing to standard error, for print, println and crash reports.
#pragma once

#include "platform/Base.h"

#include <concepts>
#include <string_view>

namespace lowgo::platform {

/// Output between these calls is written together. They nest, and pin the goroutine.
void lockPrinting();
void unlockPrinting();

struct Capture {
  Byte *data;
  Int capacity;
  Int length;
};

/// Sends output to `capture`, dropping what does not fit, until called with null. Printing must be locked.
void captureOutput(Capture *capture);
/// Copies all later output to `descriptor` as well, once the program is crashing. -1 for none.
extern std::atomic<int> crashOutput;
/// From now on output is not buffered, and goes to `crashOutput` too.
void beginCrashOutput();

/// Drops all output but a crash report.
extern std::atomic<bool> isPrintingMuted;

struct Hex {
  Word value;
};

void printOne(std::string_view text);
void printOne(abi::String text);
void printOne(Hex number);
void printSigned(Int number);
void printUnsigned(Word number);
template <std::integral T> void printOne(T number) {
  if constexpr (std::is_signed_v<T>)
    printSigned(number);
  else
    printUnsigned(number);
}

template <class... Parts> void print(const Parts &...parts) {
  lockPrinting();
  (printOne(parts), ...);
  unlockPrinting();
}

} // namespace lowgo::platform
