// Searching and changing ranges of bits. Ranges are half-open.
#pragma once

#include "platform/Base.h"

namespace lowgo::heap {

/// A view of words that someone else owns.
class Bitmap {
public:
  explicit Bitmap(Word *words) : words(words) {}

  bool test(Word bit) const { return words[bit / 64] >> bit % 64 & 1; }

  /// These return `end` if there is no such bit.
  Word findSet(Word begin, Word end) const { return find(begin, end, 0); }
  Word findClear(Word begin, Word end) const { return find(begin, end, ~Word{0}); }

  /// The start of the first run of `length` clear bits, or of the shorter run that reaches `end`, or `end`.
  Word findClearRun(Word begin, Word end, Word length) const {
    for (;;) {
      begin = findClear(begin, end);
      Word wanted = std::min(begin + length, end);
      Word obstacle = findSet(begin, wanted);
      if (obstacle == wanted)
        return begin;
      begin = obstacle;
    }
  }

  void set(Word begin, Word end) const {
    forEachWord(begin, end, [](Word &word, Word mask) { word |= mask; });
  }
  void clear(Word begin, Word end) const {
    forEachWord(begin, end, [](Word &word, Word mask) { word &= ~mask; });
  }
  Word count(Word begin, Word end) const {
    Word total = 0;
    forEachWord(begin, end, [&](Word &word, Word mask) { total += std::popcount(word & mask); });
    return total;
  }

private:
  LOWGO_INLINE Word find(Word begin, Word end, Word inversion) const {
    for (; begin < end; begin = (begin | 63) + 1)
      if (Word rest = (words[begin / 64] ^ inversion) >> begin % 64)
        return std::min(begin + std::countr_zero(rest), end);
    return end;
  }

  template <class Visit> void forEachWord(Word begin, Word end, const Visit &visit) const {
    for (; begin < end; begin = (begin | 63) + 1) {
      Word mask = ~Word{0} << begin % 64;
      if (begin / 64 == end / 64)
        mask &= ~(~Word{0} << end % 64);
      visit(words[begin / 64], mask);
    }
  }

  Word *words;
};

} // namespace lowgo::heap
