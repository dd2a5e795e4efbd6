// Reads the block that the kernel leaves on the first stack, and checks what else the process inherits.
#include "platform/Process.h"

#include "platform/Clock.h"
#include "platform/Seeded.h"
#include "platform/Syscall.h"

#include <cpuid.h>
#include <linux/auxvec.h>
#include <linux/fcntl.h>
#include <utility>

/// For lowgo_poll.
extern "C" {
bool lowgo_hasXsave;
}

namespace lowgo::platform {
namespace {

Int countProcessors() {
  Word mask[128] = {};
  syscall(__NR_sched_getaffinity, 0, sizeof mask, &mask);
  Int count = 0;
  for (Word word : mask)
    count += std::popcount(word);
  return std::max<Int>(count, 1);
}

bool hasXsave() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  return ecx & bit_OSXSAVE;
}

/// The null at the end if it is not there.
char **findVariable(std::string_view name) {
  char **entry = process.environment;
  for (; *entry; ++entry)
    if (std::string_view text = *entry; text.find('=') == name.size() && text.starts_with(name))
      break;
  return entry;
}

} // namespace

Process process;
void (*beforeExit)();

void initializeProcess(Word *stack) {
  process.argumentCount = static_cast<Int>(stack[0]);
  process.arguments = reinterpret_cast<char **>(stack + 1);
  process.environment = process.arguments + process.argumentCount + 1;
  char **end = process.environment;
  while (*end)
    ++end;
  process.auxiliaryVector = reinterpret_cast<Word *>(end + 1);
  process.processorCount = isSeeded() ? seededProcessors : countProcessors();
  lowgo_hasXsave = hasXsave();
  initializeClock(pointerTo<const Byte>(auxiliaryValue(AT_SYSINFO_EHDR)));
}

void openStandardDescriptors() {
  for (int descriptor = 0; descriptor <= standardError; ++descriptor)
    if (syscall(__NR_fcntl, descriptor, F_GETFD) == -EBADF && syscall(__NR_open, "/dev/null", O_RDWR) < 0)
      fatal("cannot open standard fds");
}

std::string_view environmentVariable(std::string_view name) {
  const char *entry = *findVariable(name);
  return entry ? entry + name.size() + 1 : "";
}

std::string_view takeEnvironmentVariable(std::string_view name) {
  std::string_view value = environmentVariable(name);
  for (char **entry = findVariable(name); *entry; ++entry)
    entry[0] = entry[1];
  return value;
}

Int parseCount(std::string_view text, Int otherwise) {
  Int value = 0;
  for (char digit : text)
    if (digit < '0' || digit > '9' || __builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, digit - '0', &value))
      return otherwise;
  return text.empty() ? otherwise : value;
}

Word auxiliaryValue(Word tag) {
  for (Word *entry = process.auxiliaryVector; entry[0] != AT_NULL; entry += 2)
    if (entry[0] == tag)
      return entry[1];
  return 0;
}

void exitProcess(int status) {
  if (auto *action = std::exchange(beforeExit, nullptr))
    action();
  syscall(__NR_exit_group, status);
  __builtin_trap();
}

} // namespace lowgo::platform
