// Bitmaps and size classes.
#include "heap/Bitmap.h"
#include "heap/SizeClasses.h"

#include <gtest/gtest.h>
#include <random>
#include <string>

namespace lowgo::heap {
namespace {

TEST(Bitmap, AgreesWithAStringOfDigits) {
  constexpr Word size = 320;
  Word words[size / 64] = {};
  Bitmap bits(words);
  std::string model(size, '0');
  std::mt19937_64 random(1);
  auto randomRange = [&] { return std::minmax({random() % (size + 1), random() % (size + 1)}); };
  for (int round = 0; round < 20000; ++round) {
    auto [from, to] = randomRange();
    to = std::min(to, from + (round % 3 ? 9 : size));
    round % 2 ? bits.set(from, to) : bits.clear(from, to);
    model.replace(from, to - from, to - from, round % 2 ? '1' : '0');

    auto [begin, end] = randomRange();
    ASSERT_EQ(bits.findSet(begin, end), std::min(model.find('1', begin), end));
    ASSERT_EQ(bits.findClear(begin, end), std::min(model.find('0', begin), end));
    ASSERT_EQ(bits.count(begin, end), static_cast<Word>(std::count(&model[begin], &model[end], '1')));
    std::string run(1 + random() % 70, '0');
    ASSERT_EQ(bits.findClearRun(begin, end, run.size()), (model.substr(0, end) + run).find(run, begin));
  }
}

TEST(SizeClasses, EachSizeGetsTheSmallestClassThatHoldsIt) {
  for (Word size = 1; size <= maxSmallBytes; ++size) {
    ASSERT_GE(classBytes[classOf(size)], size);
    ASSERT_LT(classBytes[classOf(size) - 1], size);
  }
}

TEST(SizeClasses, ALargeObjectGetsWholePages) {
  EXPECT_EQ(slotBytes(maxSmallBytes + 1), maxSmallBytes + pageBytes);
}

TEST(SizeClasses, TheReciprocalDividesEveryOffsetInASpan) {
  for (Word sizeClass = 1; sizeClass < classCount; ++sizeClass) {
    Word size = classBytes[sizeClass];
    for (Word offset = 0; offset < spanPagesFor(size) * pageBytes; ++offset)
      ASSERT_EQ(offset * reciprocalOf(size) >> 32, offset / size) << size;
  }
}

} // namespace
} // namespace lowgo::heap
