// --leaks: finding the goroutines that are blocked for ever.
#pragma once

namespace lowgo::diagnose {

/// Ends the program. Under --leaks, a status of zero becomes one if a goroutine has leaked.
[[noreturn]] void exitProgram(int status);

} // namespace lowgo::diagnose
