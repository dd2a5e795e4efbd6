// One buffer for standard error, written out when the outermost lock is released.
#include "platform/Print.h"

#include "platform/Lock.h"
#include "platform/Process.h"
#include "platform/Syscall.h"
#include "platform/Text.h"

namespace lowgo::platform {
namespace {

Mutex printLock;
std::atomic<ThreadBlock *> owner;
Word depth;
char buffer[512];
Word buffered;
Capture *activeCapture;
bool crashing;

void writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    Int written = whileAway([&] { return syscall(__NR_write, descriptor, text.data(), text.size()); });
    if (written > 0)
      text.remove_prefix(written);
    else if (written != -EINTR)
      return;
  }
}

LOWGO_NOINLINE void emit(std::string_view text) {
  if (activeCapture) {
    Int size = std::min(static_cast<Int>(text.size()), activeCapture->capacity - activeCapture->length);
    copyBytes(activeCapture->data + activeCapture->length, text.data(), size);
    activeCapture->length += size;
    return;
  }
  if (isPrintingMuted && !crashing)
    return;
  writeAll(standardError, text);
  if (crashing && crashOutput >= 0)
    writeAll(crashOutput, text);
}

LOWGO_NOINLINE void flush() {
  emit({buffer, buffered});
  buffered = 0;
}

LOWGO_NOINLINE void printDigits(Word number, Word base) {
  char digits[20];
  char *start = std::end(digits);
  do
    *--start = "0123456789abcdef"[number % base];
  while (number /= base);
  printOne({start, std::end(digits)});
}

} // namespace

std::atomic<int> crashOutput = -1;
std::atomic<bool> isPrintingMuted;

LOWGO_NOINLINE void lockPrinting() {
  if (owner.load(relaxed) != threadBlock()) {
    printLock.lock();
    owner.store(threadBlock(), relaxed);
  }
  ++depth;
}

LOWGO_NOINLINE void unlockPrinting() {
  if (--depth == 0 || crashing)
    flush();
  if (depth == 0) {
    owner.store(nullptr, relaxed);
    printLock.unlock();
  }
}

void captureOutput(Capture *capture) {
  flush();
  activeCapture = capture;
}

void beginCrashOutput() {
  lockPrinting();
  captureOutput(nullptr);
  crashing = true;
  unlockPrinting();
}

LOWGO_NOINLINE void printOne(std::string_view text) {
  lockPrinting();
  if (text.size() > sizeof buffer - buffered)
    flush();
  if (text.size() > sizeof buffer) {
    emit(text);
  } else {
    copyBytes(buffer + buffered, text.data(), text.size());
    buffered += text.size();
  }
  unlockPrinting();
}

LOWGO_NOINLINE void printOne(abi::String text) { printOne(fromGo(text)); }

LOWGO_NOINLINE void printOne(Hex number) {
  printOne("0x");
  printDigits(number.value, 16);
}

LOWGO_NOINLINE void printSigned(Int number) {
  if (number < 0)
    printOne("-");
  printUnsigned(number < 0 ? -static_cast<Word>(number) : number);
}

LOWGO_NOINLINE void printUnsigned(Word number) { printDigits(number, 10); }

} // namespace lowgo::platform
