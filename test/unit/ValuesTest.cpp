// Hashing, UTF-8 and the text of floating-point numbers.
#include "values/FloatText.h"
#include "values/Hash.h"
#include "values/Utf8.h"

#include <charconv>
#include <cmath>
#include <gtest/gtest.h>
#include <random>
#include <set>
#include <vector>

namespace lowgo::values {
namespace {

TEST(Hash, EveryBitAndTheLengthMatter) {
  std::set<Word> seen;
  for (Word size = 0; size <= 80; ++size) {
    std::vector<Byte> bytes(size);
    ASSERT_TRUE(seen.insert(hashBytes(bytes.data(), 1, size)).second);
    for (Word bit = 0; bit < 8 * size; ++bit) {
      bytes[bit / 8] = 1 << bit % 8;
      ASSERT_TRUE(seen.insert(hashBytes(bytes.data(), 1, size)).second) << size << " " << bit;
      bytes[bit / 8] = 0;
    }
  }
}

TEST(Hash, EvenlySpacedKeysSpreadOverTheBitsThatMapsUse) {
  for (int spacing : {0, 12, 40})
    for (int shift : {0, 7, 57}) {
      int counts[128] = {};
      for (Word index = 0; index < 128 * 1000; ++index) {
        Word key = index << spacing;
        ++counts[hashBytes(&key, 12345, sizeof key) >> shift & 127];
      }
      EXPECT_GT(std::ranges::min(counts), 850);
      EXPECT_LT(std::ranges::max(counts), 1150);
    }
}

abi::DecodedRune decodeFirst(std::string_view text) {
  return decodeRune({reinterpret_cast<const Byte *>(text.data()), static_cast<Int>(text.size())}, 0);
}

TEST(Utf8, EveryRuneComesBack) {
  for (Int rune = -1; rune <= 0x110000; ++rune) {
    Byte bytes[maxRuneBytes];
    Int length = encodeRune(bytes, rune);
    abi::DecodedRune decoded = decodeRune({bytes, length}, 0);
    ASSERT_EQ(decoded.rune, isValidRune(rune) ? rune : replacementRune);
    ASSERT_EQ(decoded.next, length);
  }
}

TEST(Utf8, AnInvalidSequenceTakesOneByte) {
  for (std::string_view text : {"\x80", "\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf0\x8f\xbf\xbf",
                                "\xf4\x90\x80\x80", "\xf9\x80\x80\x80", "\xe2\x82", "\xc3("}) {
    EXPECT_EQ(decodeFirst(text).rune, replacementRune);
    EXPECT_EQ(decodeFirst(text).next, 1);
  }
}

TEST(FloatText, IsLaidOutAsByPrint) {
  const std::pair<double, std::string_view> cases[] = {
      {0.0, "0"},         {-0.0, "-0"},        {100, "100"},    {-1.5, "-1.5"},     {123456, "123456"},
      {1e6, "1e+06"},     {0.0001, "0.0001"},  {1e-5, "1e-05"}, {5e-324, "5e-324"}, {1234567, "1.234567e+06"},
      {INFINITY, "+Inf"}, {-INFINITY, "-Inf"}, {NAN, "NaN"},    {1e23, "1e+23"}};
  for (auto [number, text] : cases)
    EXPECT_EQ(FloatText(number).view(), text);
  EXPECT_EQ(FloatText(0.1F).view(), "0.1");
}

template <class Float> void expectShortest(Float number) {
  if (!std::isfinite(number) || number == 0 || (std::abs(number) >= 1e-5 && std::abs(number) < 1e6))
    return;
  char text[32];
  char *end = std::to_chars(text, std::end(text), number, std::chars_format::scientific).ptr;
  EXPECT_EQ(FloatText(number).view(), std::string_view(text, end));
}

TEST(FloatText, HasTheDigitsOfToChars) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 3000; ++round) {
    expectShortest(std::bit_cast<double>(random()));
    expectShortest(std::bit_cast<float>(static_cast<std::uint32_t>(random())));
  }
  for (int exponent = -1074; exponent < 1024; ++exponent)
    expectShortest(std::ldexp(1.0, exponent));
}

} // namespace
} // namespace lowgo::values
