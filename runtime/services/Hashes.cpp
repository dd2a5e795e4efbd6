// CRC-32, SHA-1 and SHA-256 with the processor's instructions for them, where gc's library has assembly.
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

template <std::uint32_t Polynomial, Int Blocks> LOWGO_USES_AES Block foldInto(Block earlier, Block later) {
  constexpr Word forLow = powerOfX(128 * Blocks + 32, Polynomial);
  constexpr Word forHigh = powerOfX(128 * Blocks - 32, Polynomial);
  Block factors = makeBlock(forHigh, forLow);
  return _mm_clmulepi64_si128(earlier, factors, 0x00) ^ _mm_clmulepi64_si128(earlier, factors, 0x11) ^ later;
}

/// The block that leads from a zero register to where `data` leads from `crc`. There are at least foldLanes.
template <std::uint32_t Polynomial>
LOWGO_USES_AES Block fold(std::uint32_t crc, const Byte *data, Int blocks) {
  auto blockAt = [&](Int index) { return loadBlock(data + index * blockBytes); };
  Block lanes[foldLanes] = {blockAt(0) ^ makeBlock(0, crc), blockAt(1), blockAt(2), blockAt(3)};
  Int next = foldLanes;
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

constexpr Int shaChunkBytes = 64;
constexpr int reverseQuarters = _MM_SHUFFLE(0, 1, 2, 3);

/// Twenty rounds of SHA-1, four at a time. `earlier` is the state as it was four rounds ago.
template <int Stage>
LOWGO_USES_SHA LOWGO_INLINE void sha1Stage(Block &state, Block &earlier, Block e, Block (&words)[4]) {
#pragma unroll
  for (int step = 5 * Stage; step < 5 * Stage + 5; ++step) {
    Block &current = words[step % 4];
    if (step >= 4)
      current = _mm_sha1msg2_epu32(_mm_sha1msg1_epu32(current, words[(step + 1) % 4]) ^ words[(step + 2) % 4],
                                   words[(step + 3) % 4]);
    Block input = step == 0 ? _mm_add_epi32(e, current) : _mm_sha1nexte_epu32(earlier, current);
    earlier = state;
    state = _mm_sha1rnds4_epu32(state, input, Stage);
  }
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

extern "C" LOWGO_USES_SHA void lowgo_sha1Chunks(std::uint32_t *hash, abi::String text) {
  Block state = _mm_shuffle_epi32(loadBlock(hash), reverseQuarters);
  Block e = makeBlock(Word{hash[4]} << 32, 0);
  for (Int start = 0; start + shaChunkBytes <= text.length; start += shaChunkBytes) {
    Block words[4], initial = state, earlier = state;
    for (Int index = 0; index < 4; ++index)
      words[index] = reverseBytes(loadBlock(text.data + start + index * blockBytes));
    sha1Stage<0>(state, earlier, e, words);
    sha1Stage<1>(state, earlier, e, words);
    sha1Stage<2>(state, earlier, e, words);
    sha1Stage<3>(state, earlier, e, words);
    e = _mm_sha1nexte_epu32(earlier, e);
    state = _mm_add_epi32(state, initial);
  }
  storeBlock(hash, _mm_shuffle_epi32(state, reverseQuarters));
  hash[4] = _mm_extract_epi32(e, 3);
}

extern "C" LOWGO_USES_SHA void lowgo_sha256Chunks(std::uint32_t *hash, abi::String text,
                                                  const std::uint32_t *constants) {
  // The instructions want the eight words, A to H, split in this way, with the first named highest.
  Block abcd = _mm_shuffle_epi32(loadBlock(hash), reverseQuarters);
  Block efgh = _mm_shuffle_epi32(loadBlock(hash + 4), reverseQuarters);
  Block abef = _mm_unpackhi_epi64(efgh, abcd), cdgh = _mm_unpacklo_epi64(efgh, abcd);
  for (Int start = 0; start + shaChunkBytes <= text.length; start += shaChunkBytes) {
    Block words[4], initialAbef = abef, initialCdgh = cdgh;
#pragma unroll
    for (Int step = 0; step < 16; ++step) {
      Block &current = words[step % 4], &previous = words[(step + 3) % 4];
      if (step < 4)
        current = reverseBytesOfQuarters(loadBlock(text.data + start + step * blockBytes));
      else
        current = _mm_sha256msg2_epu32(_mm_add_epi32(_mm_sha256msg1_epu32(current, words[(step + 1) % 4]),
                                                     _mm_alignr_epi8(previous, words[(step + 2) % 4], 4)),
                                       previous);
      Block input = _mm_add_epi32(current, loadBlock(constants + 4 * step));
      cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
      abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(input, input));
    }
    abef = _mm_add_epi32(abef, initialAbef);
    cdgh = _mm_add_epi32(cdgh, initialCdgh);
  }
  storeBlock(hash, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), reverseQuarters));
  storeBlock(hash + 4, _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), reverseQuarters));
}

} // namespace lowgo::services
