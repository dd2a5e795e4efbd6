// Random numbers that cannot be predicted from each other: ChaCha8Rand, as specified at c2sp.org/chacha8rand.
//
// A key is expanded to 1,024 bytes. The last 32 of those are the next key, and the rest are handed out.
#pragma once

#include "platform/Base.h"

#include <array>

namespace lowgo::platform {

class ChaCha8 {
public:
  using Key = std::array<Word, 4>;

  void setKey(const Key &key) {
    batch.nextKey = key;
    left = 0;
  }

  LOWGO_INLINE Word next() {
    if (left == 0) [[unlikely]]
      refill();
    return batch.words[batch.words.size() - left--];
  }

private:
  void refill();

  Word left;
  struct {
    std::array<Word, 124> words;
    Key nextKey;
  } batch;
};

} // namespace lowgo::platform
