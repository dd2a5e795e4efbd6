// Signal actions. All handlers are entered through lowgo_signalEntry.
#include "platform/Signal.h"

#include "platform/Process.h"
#include "platform/Syscall.h"

#include <csignal>

extern "C" void lowgo_signalEntry();
extern "C" void lowgo_signalReturn();

namespace lowgo::platform {
namespace {

struct Action {
  Word handler;
  Word flags;
  void (*restorer)();
  SignalSet blocked;
};

/// SA_RESTORER, which the C library keeps to itself.
constexpr Word hasRestorer = 0x04000000;
constexpr Word defaultHandler = 0;
constexpr Word ignoringHandler = 1;

std::atomic<SignalHandler> handlers[signalCount];

void setAction(int signal, Word handler) {
  Action action{handler, SA_SIGINFO | SA_ONSTACK | SA_RESTART | hasRestorer, lowgo_signalReturn, allSignals};
  syscall(__NR_rt_sigaction, signal, &action, nullptr, sizeof(SignalSet));
}

} // namespace

extern "C" void lowgo_dispatchSignal(int signal, SignalInfo *info, SignalContext *context) {
  handlers[signal].load()(signal, info, context);
}

void handleSignal(int signal, SignalHandler handler) {
  handlers[signal] = handler;
  setAction(signal, reinterpret_cast<Word>(lowgo_signalEntry));
}

void ignoreSignal(int signal) { setAction(signal, ignoringHandler); }

void restoreDefaultAction(int signal) { setAction(signal, defaultHandler); }

bool isSignalIgnored(int signal) {
  Action action{};
  syscall(__NR_rt_sigaction, signal, nullptr, &action, sizeof(SignalSet));
  return action.handler == ignoringHandler;
}

SignalSet setSignalMask(SignalSet blocked) {
  SignalSet old = 0;
  syscall(__NR_rt_sigprocmask, SIG_SETMASK, &blocked, &old, sizeof(SignalSet));
  return old;
}

void dieFromSignal(int signal) {
  restoreDefaultAction(signal);
  setSignalMask(~(SignalSet{1} << (signal - 1)));
  syscall(__NR_tgkill, syscall(__NR_getpid), syscall(__NR_gettid), signal);
  exitProcess(2);
}

} // namespace lowgo::platform
