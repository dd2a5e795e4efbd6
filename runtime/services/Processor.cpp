// Asking the processor what it can do. A virtual machine is slow to answer, so this waits for the first need.
#include "services/Processor.h"

#include "platform/Seeded.h"

#include <cpuid.h>

namespace lowgo::services {

/// Which registers the kernel saves.
extern "C" Word lowgo_xgetbv() {
  std::uint32_t low, high;
  asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return Word{high} << 32 | low;
}

namespace {

enum Feature : std::uint8_t { Known = 1, Aes = 2, Sha = 4, Products = 8, WideCarryless = 16 };

LOWGO_NOINLINE int detectFeatures() {
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  bool hasAes = (ecx & bit_AES) && (ecx & bit_PCLMUL);
  constexpr Word avx512State = 0b1110'0110;
  bool savesAvx512 = (ecx & bit_OSXSAVE) && (lowgo_xgetbv() & avx512State) == avx512State;
  unsigned extended = __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) ? ebx : 0;
  bool hasWideCarryless = savesAvx512 && (extended & bit_AVX512F) && (ecx & bit_VPCLMULQDQ);
  bool hasProducts = (extended & bit_BMI2) && (extended & bit_ADX);
  return Known | (hasAes ? Aes : 0) | (extended & bit_SHA ? Sha : 0) | (hasProducts ? Products : 0) |
         (hasWideCarryless ? WideCarryless : 0);
}

bool has(Feature feature) {
  // A seeded run must take the same paths on every machine.
  if (platform::isSeeded())
    return false;
  static std::atomic<int> features;
  if (!features.load(relaxed)) [[unlikely]]
    features.store(detectFeatures(), relaxed);
  return features.load(relaxed) & feature;
}

} // namespace

extern "C" bool lowgo_hasAesInstructions() { return has(Aes); }
extern "C" bool lowgo_hasShaInstructions() { return has(Sha); }
extern "C" bool lowgo_hasProductInstructions() { return has(Products); }

bool hasWideCarrylessProducts() { return has(WideCarryless); }

extern "C" void lowgo_cpuid(std::uint32_t leaf, std::uint32_t subleaf, std::uint32_t *registers) {
  if (platform::isSeeded())
    return zeroBytes(registers, 4 * sizeof *registers);
  __cpuid_count(leaf, subleaf, registers[0], registers[1], registers[2], registers[3]);
}

} // namespace lowgo::services
