// What the layers above need of panics and crashes, besides the entries.
#pragma once

#include "platform/Signal.h"

#include <string_view>

namespace lowgo::panic {

/// runtime.Goexit. When the main goroutine ends so, the others go on.
[[noreturn]] void goexit();

/// Panics with a runtime.Error that has exactly this text, or "runtime error: " and this text.
[[noreturn]] void raisePlain(std::string_view message);
[[noreturn]] void raiseError(std::string_view message);

/// As lowgo::fatal.
[[noreturn]] void fatalText(std::string_view message);

/// Prints the signal and tracebacks, and exits with 2. It is the handler, from the start, of SIGQUIT,
/// SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSTKFLT and SIGSYS. services/Signals.cpp has the
/// rest.
[[noreturn]] void crashOnSignal(int signal, platform::SignalInfo *info, platform::SignalContext *context);

/// For the end of main: gives a panic in another goroutine the time to be recovered or reported.
void awaitOtherPanics();

/// debug.SetTraceback, which cannot go below GOTRACEBACK.
void setTraceback(std::string_view level);

/// Reads GOTRACEBACK and installs the handlers.
void initialize();

} // namespace lowgo::panic
