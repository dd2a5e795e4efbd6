// MD5, where gc's library has assembly. Each step waits for the one before, so all that counts is how little
// work comes after that wait. From portable code, LLVM puts the step's constant there too.
#include "platform/Base.h"

#include <array>
#include <bit>

namespace lowgo::services {
namespace {

using Quarter = std::uint32_t;
constexpr Int steps = 64, stepsPerRound = 16;

/// The first 32 bits of each |sin(step + 1)|, by adding one radian again and again.
constexpr auto sines = [] {
  constexpr long double sinOfOne = 0.841470984807896506653L, cosOfOne = 0.540302305868139717401L;
  std::array<Quarter, steps> table{};
  long double sine = 0, cosine = 1;
  for (Quarter &entry : table) {
    long double next = sine * cosOfOne + cosine * sinOfOne;
    cosine = cosine * cosOfOne - sine * sinOfOne;
    sine = next;
    entry = static_cast<Quarter>((sine < 0 ? -sine : sine) * 0x1p32L);
  }
  return table;
}();

/// The order in which a round takes the words, and its rotations.
struct Round {
  Int firstWord, stride;
  int rotations[4];
};
constexpr Round rounds[] = {
    {0, 1, {7, 12, 17, 22}}, {1, 5, {5, 9, 14, 20}}, {5, 3, {4, 11, 16, 23}}, {0, 7, {6, 10, 15, 21}}};

/// Keeps LLVM from regrouping a computation across this value.
LOWGO_INLINE Quarter settled(Quarter value) {
  asm("" : "+r"(value));
  return value;
}

/// Adds the round's function to `sum`. Only `b` comes from the step before.
LOWGO_INLINE Quarter addMixed(Int round, Quarter sum, Quarter b, Quarter c, Quarter d) {
  switch (round) {
  case 0: return settled(sum) + (d ^ (b & settled(c ^ d)));
  case 1: return settled(sum + (c & ~d)) + (b & d);
  case 2: return settled(sum) + (b ^ settled(c ^ d));
  default: return settled(sum) + (c ^ (b | settled(~d)));
  }
}

} // namespace

extern "C" void lowgo_md5Chunks(Quarter *hash, abi::String text) {
  constexpr Int chunkBytes = stepsPerRound * sizeof(Quarter);
  Quarter state[4];
  for (Int start = 0; start + chunkBytes <= text.length; start += chunkBytes) {
    copyBytes(state, hash, sizeof state);
#pragma unroll
    for (Int step = 0; step < steps; ++step) {
      auto named = [&](char name) -> Quarter & { return state[(name - 'a' + steps - step) % 4]; };
      const Round &round = rounds[step / stepsPerRound];
      Quarter word;
      copyBytes(&word,
                text.data + start + (round.firstWord + round.stride * step) % stepsPerRound * sizeof word,
                sizeof word);
      Quarter sum =
          addMixed(step / stepsPerRound, named('a') + word + sines[step], named('b'), named('c'), named('d'));
      named('a') = named('b') + std::rotl(sum, round.rotations[step % 4]);
    }
    for (Int index = 0; index < 4; ++index)
      hash[index] = settled(hash[index] + state[index]);
  }
}

} // namespace lowgo::services
