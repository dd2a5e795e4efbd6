// What the kernel tells the process at its start, and how the process ends.
#pragma once

#include "platform/Base.h"

#include <string_view>

namespace lowgo::platform {

struct Process {
  Int argumentCount;
  char **arguments;
  char **environment;    ///< Ends with null.
  Word *auxiliaryVector; ///< Pairs of tag and value, up to a zero tag.
  Int processorCount;    ///< The CPUs in the affinity mask.
};

extern Process process;

/// `stack` is RSP at the entry point.
void initializeProcess(Word *stack);

constexpr int standardError = 2;
/// Fills those that the parent left closed, or the program's first files would get what it prints.
void openStandardDescriptors();

/// The value at start-up, or empty.
std::string_view environmentVariable(std::string_view name);
/// The same, and hides it from the program.
std::string_view takeEnvironmentVariable(std::string_view name);
/// The value of a string of decimal digits, or `otherwise` if it is anything else.
Int parseCount(std::string_view text, Int otherwise);
/// Zero if the tag is absent.
Word auxiliaryValue(Word tag);

/// If it is set, exitProcess calls it.
extern void (*beforeExit)();
[[noreturn]] void exitProcess(int status);

} // namespace lowgo::platform
