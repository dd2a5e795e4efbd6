// Whether functions may run their twins for AVX2. A virtual machine is slow to answer, so this waits for the
// first need.
#include "abi/WideVectors.h"

#include <atomic>
#include <cpuid.h>
#include <cstdint>

namespace lowgo::platform {
namespace {

enum class Support : std::uint8_t { Unknown, Absent, Present };

constinit std::atomic<Support> support;

bool kernelSavesWideRegisters() {
  constexpr unsigned sseAndAvxState = 0b110;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  if (!(ecx & bit_OSXSAVE))
    return false;
  asm volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return (eax & sseAndAvxState) == sseAndAvxState;
}

[[gnu::noinline]] bool detect() {
  constexpr unsigned needed = bit_AVX2 | bit_BMI | bit_BMI2;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  bool isPresent = kernelSavesWideRegisters() && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
                   (ebx & needed) == needed;
  support.store(isPresent ? Support::Present : Support::Absent, std::memory_order_relaxed);
  return isPresent;
}

} // namespace

extern "C" [[gnu::always_inline]] bool lowgo_hasWideVectors() {
  Support known = support.load(std::memory_order_relaxed);
  if (known == Support::Present) [[likely]]
    return true;
  return known == Support::Unknown && detect();
}

} // namespace lowgo::platform
