// Instructions beyond x86-64-v2, which the hashes and ciphers use where the processor has them.
#pragma once

#include "platform/Base.h"

#include <immintrin.h>

#define LOWGO_USES_AES __attribute__((target("aes,pclmul")))
#define LOWGO_USES_AVX512 __attribute__((target("avx512f,pclmul,vpclmulqdq")))
#define LOWGO_USES_AVX2_AND_BMI __attribute__((target("avx2,bmi,bmi2")))
#define LOWGO_USES_SHA __attribute__((target("sha")))

/// AES and carry-less multiplication, which come together.
extern "C" bool lowgo_hasAesInstructions();
extern "C" bool lowgo_hasShaInstructions();
/// BMI2, which has MULX, and ADCX and ADOX.
extern "C" bool lowgo_hasProductInstructions();

namespace lowgo::services {

/// Carry-less multiplication in the registers of AVX-512.
bool hasWideCarrylessProducts();

using Block = __m128i;
constexpr Int blockBytes = sizeof(Block);

LOWGO_INLINE Block loadBlock(const void *from) { return _mm_loadu_si128(static_cast<const Block *>(from)); }
LOWGO_INLINE void storeBlock(void *to, Block block) { _mm_storeu_si128(static_cast<Block *>(to), block); }

LOWGO_INLINE Block makeBlock(Word high, Word low) {
  return _mm_set_epi64x(static_cast<Int>(high), static_cast<Int>(low));
}

LOWGO_INLINE Block reverseBytes(Block block) {
  return _mm_shuffle_epi8(block, makeBlock(0x0001020304050607, 0x08090a0b0c0d0e0f));
}

/// Turns each of four 32-bit numbers between big-endian and little-endian.
LOWGO_INLINE Block reverseBytesOfQuarters(Block block) {
  return _mm_shuffle_epi8(block, makeBlock(0x0c0d0e0f08090a0b, 0x0405060700010203));
}

} // namespace lowgo::services
