// The source of the scheduler's and select's random choices. It is fast, and not for secrets: see ChaCha8.h.
#pragma once

#include "platform/ThreadBlock.h"

namespace lowgo::platform {

/// Multiplies, and folds the high half of the product onto the low one.
LOWGO_INLINE Word foldedProduct(Word left, Word right) {
  auto product = static_cast<unsigned __int128>(left) * right;
  return static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
}

LOWGO_INLINE Word nextRandom(Word &state) {
  state += 0x9e3779b97f4a7c15;
  return foldedProduct(state, state ^ 0xd1b54a32d192ed03);
}

/// Maps a random word to [0, bound).
LOWGO_INLINE Word scaleBelow(Word random, Word bound) {
  return static_cast<Word>(static_cast<unsigned __int128>(random) * bound >> 64);
}

LOWGO_INLINE Word random() {
  constexpr Word offset = offsetof(ThreadBlock, randomState);
  Word state = loadLocal<Word>(offset);
  Word result = nextRandom(state);
  storeLocal(offset, state);
  return result;
}

LOWGO_INLINE Word randomBelow(Word bound) { return scaleBelow(random(), bound); }

} // namespace lowgo::platform
