// Reads the clocks through the vDSO where there is one.
#include "platform/Clock.h"

#include "platform/Seeded.h"
#include "platform/Syscall.h"
#include "platform/ThreadBlock.h"

#include <linux/elf.h>
#include <span>
#include <string_view>

namespace lowgo::platform {
namespace {

enum ClockId : std::uint8_t { Realtime, Monotonic };

using ClockFunction = int (*)(int clock, Time *time);

int askKernel(int clock, Time *time) { return static_cast<int>(syscall(__NR_clock_gettime, clock, time)); }

ClockFunction clockFunction = askKernel;

// The vDSO has no stack checks, and its use of stack depends on how the kernel was built.
Time read(ClockId clock) {
  Time time;
  onSystemStack([&] { clockFunction(clock, &time); });
  return time;
}

} // namespace

VirtualClock virtualClock;

LOWGO_NOINLINE Nanoseconds realNow() {
  Time time = read(Monotonic);
  return time.seconds * second + time.nanoseconds;
}

Nanoseconds now() { return isSeeded() ? virtualClock.now : realNow(); }

Time wallClock() { return isSeeded() ? toTime(virtualClock.wallAtZero + virtualClock.now) : read(Realtime); }

// The kernel maps the whole file, which is linked at address zero, so offsets and addresses agree.
void initializeClock(const Byte *image) {
  if (!image)
    return;
  const auto *header = reinterpret_cast<const Elf64_Ehdr *>(image);
  std::span sections(reinterpret_cast<const Elf64_Shdr *>(image + header->e_shoff), header->e_shnum);
  for (const Elf64_Shdr &section : sections) {
    if (section.sh_type != SHT_DYNSYM)
      continue;
    const auto *names = reinterpret_cast<const char *>(image + sections[section.sh_link].sh_offset);
    const auto *symbols = reinterpret_cast<const Elf64_Sym *>(image + section.sh_offset);
    Word base = addressOf(image) + section.sh_offset - section.sh_addr;
    for (const Elf64_Sym &symbol : std::span(symbols, section.sh_size / sizeof(Elf64_Sym)))
      if (std::string_view(names + symbol.st_name) == "__vdso_clock_gettime")
        clockFunction = reinterpret_cast<ClockFunction>(pointerTo(base + symbol.st_value));
  }
}

} // namespace lowgo::platform
