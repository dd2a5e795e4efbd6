// The expansion of a key. Four blocks of the cipher are computed at once, one in each lane of the vectors.
#include "platform/ChaCha8.h"

namespace lowgo::platform {
namespace {

using Lanes = std::uint32_t __attribute__((ext_vector_type(4)));
using KeyWords = std::array<std::uint32_t, 8>;
/// Four constants, eight words of key, a counter and three zeros.
using State = std::array<Lanes, 16>;

constexpr Word laneCount = sizeof(Lanes) / sizeof(std::uint32_t);
constexpr Word keyStart = 4;
constexpr Word counterIndex = 12;
constexpr int rounds = 8;

template <int bits> LOWGO_INLINE void mix(Lanes &sum, Lanes addend, Lanes &rotated) {
  sum += addend;
  rotated ^= sum;
  rotated = rotated << bits | rotated >> (32 - bits);
}

LOWGO_INLINE void quarterRound(Lanes &a, Lanes &b, Lanes &c, Lanes &d) {
  mix<16>(a, b, d);
  mix<12>(c, d, b);
  mix<8>(a, b, d);
  mix<7>(c, d, b);
}

/// The state is a square of four by four. A slant of 0 mixes its columns, and one of 1 its diagonals.
LOWGO_INLINE void round(State &state, Word slant) {
#pragma unroll
  for (Word column = 0; column < 4; ++column)
    quarterRound(state[column], state[4 + (column + slant) % 4], state[8 + (column + 2 * slant) % 4],
                 state[12 + (column + 3 * slant) % 4]);
}

LOWGO_INLINE State blocksFrom(const KeyWords &key, std::uint32_t counter) {
  // The constants spell "expand 32-byte k".
  State state{Lanes(0x61707865), Lanes(0x3320646e), Lanes(0x79622d32), Lanes(0x6b206574)};
  for (Word index = 0; index < key.size(); ++index)
    state[keyStart + index] = key[index];
  state[counterIndex] = Lanes{0, 1, 2, 3} + counter;
  for (int done = 0; done < rounds; done += 2) {
    round(state, 0);
    round(state, 1);
  }
  // This is what keeps the rounds from being run backwards.
  for (Word index = 0; index < key.size(); ++index)
    state[keyStart + index] += key[index];
  return state;
}

} // namespace

LOWGO_NOINLINE void ChaCha8::refill() {
  const auto key = std::bit_cast<KeyWords>(batch.nextKey);
  for (Word group = 0; group < sizeof batch / sizeof(State); ++group) {
    const State blocks = blocksFrom(key, group * laneCount);
    copyBytes(reinterpret_cast<Byte *>(&batch) + group * sizeof blocks, &blocks, sizeof blocks);
  }
  left = batch.words.size();
}

} // namespace lowgo::platform
