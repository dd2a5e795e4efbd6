// Installing signal handlers and masking signals.
#pragma once

#include "platform/Base.h"

namespace lowgo::platform {

constexpr int signalCount = 65;

/// Bit N-1 stands for signal N.
using SignalSet = Word;
constexpr SignalSet allSignals = ~SignalSet{0};

/// The start of the kernel's siginfo.
struct SignalInfo {
  int number;
  int error;
  int code; ///< Positive when the kernel raised the signal for a fault.
  Word address;
};

/// The start of the kernel's ucontext.
struct SignalContext {
  Word header[5];
  Word r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx, rsp, rip;
};

/// Runs on the thread's signal stack with all signals blocked. It may take no lock and call no Go code.
using SignalHandler = void (*)(int signal, SignalInfo *info, SignalContext *context);

void handleSignal(int signal, SignalHandler handler);
void ignoreSignal(int signal);
void restoreDefaultAction(int signal);
bool isSignalIgnored(int signal);

/// Sets this thread's mask and returns the old one.
SignalSet setSignalMask(SignalSet blocked);

/// Ends the process by the signal's default action.
[[noreturn]] void dieFromSignal(int signal);

} // namespace lowgo::platform
