// SHA-1, SHA-256 and SHA-512 with the processor's help, where gc's library has assembly.
#include "services/Processor.h"

#include <bit>

namespace lowgo::services {
namespace {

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

using WordPair = Word __attribute__((ext_vector_type(2)));

LOWGO_INLINE WordPair rotateRight(WordPair pair, int bits) { return pair >> bits | pair << (64 - bits); }

/// Replaces the oldest two of the last sixteen words of SHA-512's schedule with the next.
LOWGO_INLINE void extendSchedule(WordPair (&pairs)[8], Int oldest) {
  auto after = [&](Int words) { return pairs[(oldest + words / 2) % 8]; };
  WordPair early = {after(1).y, after(2).x}, middle = {after(9).y, after(10).x}, late = after(14);
  pairs[oldest] += middle + (rotateRight(early, 1) ^ rotateRight(early, 8) ^ early >> 7) +
                   (rotateRight(late, 19) ^ rotateRight(late, 61) ^ late >> 6);
}

/// The eight words change their names from round to round, instead of their places.
LOWGO_INLINE void sha512Round(Word (&state)[8], Int round, Word input) {
  auto named = [&](char name) -> Word & { return state[(name - 'a' + 16 - round) % 8]; };
  Word a = named('a'), b = named('b'), e = named('e'), g = named('g');
  Word sum = named('h') + input + (g ^ (e & (named('f') ^ g))) +
             (std::rotr(e, 14) ^ std::rotr(e, 18) ^ std::rotr(e, 41));
  named('d') += sum;
  named('h') =
      sum + (b ^ ((a ^ b) & (b ^ named('c')))) + (std::rotr(a, 28) ^ std::rotr(a, 34) ^ std::rotr(a, 39));
}

} // namespace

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

extern "C" LOWGO_USES_AVX2_AND_BMI void lowgo_sha512Chunks(Word *hash, abi::String text,
                                                           const Word *constants) {
  constexpr Int rounds = 80;
  WordPair pairs[8];
  Word state[8];
  for (Int start = 0; start + Int{sizeof pairs} <= text.length; start += sizeof pairs) {
    copyBytes(state, hash, sizeof state);
    for (Int index = 0; index < 8; ++index)
      pairs[index] =
          std::bit_cast<WordPair>(reverseBytes(loadBlock(text.data + start + index * blockBytes))).yx;
#pragma unroll
    for (Int round = 0; round < rounds; round += 2) {
      WordPair inputs = pairs[round / 2 % 8] + std::bit_cast<WordPair>(loadBlock(constants + round));
      sha512Round(state, round % 8, inputs.x);
      sha512Round(state, round % 8 + 1, inputs.y);
      if (round + 16 < rounds)
        extendSchedule(pairs, round / 2 % 8);
    }
    for (Int index = 0; index < 8; ++index)
      hash[index] += state[index];
  }
}

} // namespace lowgo::services
