// The source of every random choice that the runtime makes. It is fast, and not for secrets.
#pragma once

#include "platform/ThreadBlock.h"

namespace lowgo::platform {

/// Multiplies, and folds the high half of the product onto the low one.
LOWGO_INLINE Word foldedProduct(Word left, Word right) {
  auto product = static_cast<unsigned __int128>(left) * right;
  return static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
}

LOWGO_INLINE Word random() {
  constexpr Word offset = offsetof(ThreadBlock, randomState);
  Word state = loadLocal<Word>(offset) + 0x9e3779b97f4a7c15;
  storeLocal(offset, state);
  return foldedProduct(state, state ^ 0xd1b54a32d192ed03);
}

/// Uniform in [0, bound).
LOWGO_INLINE Word randomBelow(Word bound) {
  return static_cast<Word>(static_cast<unsigned __int128>(random()) * bound >> 64);
}

} // namespace lowgo::platform
