// CRC-32 with the processor's instructions for it, where gc's library has assembly.
#include "services/Processor.h"

namespace lowgo::services {
namespace {

// A CRC is the message modulo a polynomial, so a block can be "folded" into a later one: multiplied by the
// remainder of x to the power of their distance, and added. Bits are reflected: the highest stands for 1.

constexpr std::uint32_t ieeePolynomial = 0xedb88320, castagnoliPolynomial = 0x82f63b78;
constexpr Int foldLanes = 4;

constexpr Word powerOfX(Int exponent, std::uint32_t polynomial) {
  std::uint32_t remainder = 1U << 31;
  while (exponent-- > 0)
    remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
  return Word{remainder} << 1; // A product of reflected numbers comes out one bit short.
}

template <std::uint32_t Polynomial, Int Blocks> LOWGO_INLINE Block factorsForDistance() {
  constexpr Word forLow = powerOfX(128 * Blocks + 32, Polynomial);
  constexpr Word forHigh = powerOfX(128 * Blocks - 32, Polynomial);
  return makeBlock(forHigh, forLow);
}

template <std::uint32_t Polynomial, Int Blocks> LOWGO_USES_AES Block foldInto(Block earlier, Block later) {
  Block factors = factorsForDistance<Polynomial, Blocks>();
  return _mm_clmulepi64_si128(earlier, factors, 0x00) ^ _mm_clmulepi64_si128(earlier, factors, 0x11) ^ later;
}

/// As foldInto, for a row of foldLanes blocks at once.
template <std::uint32_t Polynomial, Int Rows>
LOWGO_USES_AVX512 __m512i foldRowInto(__m512i earlier, __m512i later) {
  __m512i factors = _mm512_broadcast_i32x4(factorsForDistance<Polynomial, Rows * foldLanes>());
  return _mm512_clmulepi64_epi128(earlier, factors, 0x00) ^ _mm512_clmulepi64_epi128(earlier, factors, 0x11) ^
         later;
}

/// Folds `lanes`, which stand for the first row, into a later one. Returns the number of the block after
/// that.
template <std::uint32_t Polynomial>
LOWGO_USES_AVX512 Int foldRows(Block (&lanes)[foldLanes], const Byte *data, Int blocks) {
  constexpr Int rowBytes = foldLanes * blockBytes;
  __m512i rows[foldLanes] = {_mm512_loadu_si512(lanes)};
  Int next = 1;
  for (; next < foldLanes; ++next)
    rows[next] = _mm512_loadu_si512(data + next * rowBytes);
  while (next + foldLanes <= blocks / foldLanes)
    for (__m512i &row : rows)
      row = foldRowInto<Polynomial, foldLanes>(row, _mm512_loadu_si512(data + next++ * rowBytes));
  for (Int row = 1; row < foldLanes; ++row)
    rows[0] = foldRowInto<Polynomial, 1>(rows[0], rows[row]);
  _mm512_storeu_si512(lanes, rows[0]);
  return next * foldLanes;
}

/// The block that leads from a zero register to where `data` leads from `crc`. There are at least foldLanes.
template <std::uint32_t Polynomial>
LOWGO_USES_AES Block fold(std::uint32_t crc, const Byte *data, Int blocks) {
  auto blockAt = [&](Int index) { return loadBlock(data + index * blockBytes); };
  Block lanes[foldLanes] = {blockAt(0) ^ makeBlock(0, crc), blockAt(1), blockAt(2), blockAt(3)};
  constexpr Int worthRows = 2 * foldLanes * foldLanes;
  Int next = blocks >= worthRows && hasWideCarrylessProducts() ? foldRows<Polynomial>(lanes, data, blocks)
                                                               : foldLanes;
  while (next + foldLanes <= blocks)
    for (Block &lane : lanes)
      lane = foldInto<Polynomial, foldLanes>(lane, blockAt(next++));
  Block sum = lanes[0];
  for (Int lane = 1; lane < foldLanes; ++lane)
    sum = foldInto<Polynomial, 1>(sum, lanes[lane]);
  while (next < blocks)
    sum = foldInto<Polynomial, 1>(sum, blockAt(next++));
  return sum;
}

} // namespace

/// `text` is at least 64 bytes of whole blocks. The caller finishes with its tables.
extern "C" void lowgo_foldIeee(std::uint32_t crc, abi::String text, Byte *folded) {
  storeBlock(folded, fold<ieeePolynomial>(crc, text.data, text.length / blockBytes));
}

extern "C" std::uint32_t lowgo_updateCastagnoli(std::uint32_t crc, abi::String text) {
  constexpr Int worthFolding = 256;
  Int done = 0;
  if (text.length >= worthFolding && lowgo_hasAesInstructions()) {
    Block folded = fold<castagnoliPolynomial>(crc, text.data, text.length / blockBytes);
    crc = _mm_crc32_u64(_mm_crc32_u64(0, folded[0]), folded[1]);
    done = text.length / blockBytes * blockBytes;
  }
  for (Word word; done + 8 <= text.length; done += 8) {
    copyBytes(&word, text.data + done, sizeof word);
    crc = _mm_crc32_u64(crc, word);
  }
  for (; done < text.length; ++done)
    crc = _mm_crc32_u8(crc, text.data[done]);
  return crc;
}

} // namespace lowgo::services
