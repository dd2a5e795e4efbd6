// AES, its counter mode and GCM's tag with the processor's instructions for them. The library's portable code
// looks secret bytes up in tables, which is slow and shows them in its timing.
#include "services/Processor.h"

namespace lowgo::services {
namespace {

/// aes.Block. Each round key is four big-endian words.
struct Keys {
  Int rounds;
  std::uint32_t encryption[60];
  std::uint32_t decryption[60];
};

LOWGO_INLINE Block roundKey(const std::uint32_t *keys, Int round) {
  return reverseBytesOfQuarters(loadBlock(keys + 4 * round));
}

/// Several blocks at once keep the processor's pipeline full.
template <Int Count> LOWGO_USES_AES LOWGO_INLINE void encrypt(const Keys &keys, Block (&blocks)[Count]) {
  for (Block &block : blocks)
    block ^= roundKey(keys.encryption, 0);
  for (Int round = 1; round < keys.rounds; ++round)
    for (Block key = roundKey(keys.encryption, round); Block &block : blocks)
      block = _mm_aesenc_si128(block, key);
  for (Block key = roundKey(keys.encryption, keys.rounds); Block &block : blocks)
    block = _mm_aesenclast_si128(block, key);
}

LOWGO_USES_AES Block encryptOne(const Keys &keys, Block block) {
  Block blocks[] = {block};
  encrypt(keys, blocks);
  return blocks[0];
}

LOWGO_INLINE Block loadPadded(const Byte *data, Int length) {
  Block block{};
  copyBytes(&block, data, length);
  return block;
}

// GHASH is computed as POLYVAL on reversed bytes, as appendix A of RFC 8452 describes.

/// The field's modulus, x^128 + x^127 + x^126 + x^121 + 1, has these as its high 64 bits but one.
constexpr Word modulusHigh = Word{0xc2} << 56;

/// A sum of products of field elements, which is reduced only once.
struct Products {
  Block low{}, middle{}, high{};

  LOWGO_USES_AES LOWGO_INLINE void add(Block left, Block right) {
    low ^= _mm_clmulepi64_si128(left, right, 0x00);
    middle ^= _mm_clmulepi64_si128(left, right, 0x01) ^ _mm_clmulepi64_si128(left, right, 0x10);
    high ^= _mm_clmulepi64_si128(left, right, 0x11);
  }

  /// The sum divided by x^128, in two Montgomery steps.
  LOWGO_USES_AES LOWGO_INLINE Block reduce() const {
    Block rest = low ^ _mm_slli_si128(middle, 8);
    for (int step = 0; step < 2; ++step)
      rest = makeBlock(rest[0], rest[1]) ^ _mm_clmulepi64_si128(rest, makeBlock(0, modulusHigh), 0x00);
    return high ^ _mm_srli_si128(middle, 8) ^ rest;
  }
};

class Authenticator {
public:
  LOWGO_USES_AES explicit Authenticator(Block key) {
    key = reverseBytes(key);
    Word high = key[1], low = key[0], overflow = -(high >> 63);
    powers[0] = makeBlock((high << 1 | low >> 63) ^ (overflow & modulusHigh), low << 1 ^ (overflow & 1));
    for (Int index = 1; index < lanes; ++index)
      powers[index] = multiply(powers[index - 1], powers[0]);
  }

  /// Pads `text` with zeros to whole blocks.
  LOWGO_USES_AES void add(abi::String text) {
    const Byte *next = text.data, *end = next + text.length;
    for (; end - next >= lanes * blockBytes; next += lanes * blockBytes) {
      Products products;
      for (Int index = lanes - 1; index >= 0; --index) {
        Block block = reverseBytes(loadBlock(next + index * blockBytes));
        products.add(index == 0 ? block ^ sum : block, powers[lanes - 1 - index]);
      }
      sum = products.reduce();
    }
    for (; end - next >= blockBytes; next += blockBytes)
      addReversed(reverseBytes(loadBlock(next)));
    if (next != end)
      addReversed(reverseBytes(loadPadded(next, end - next)));
  }

  LOWGO_USES_AES void addReversed(Block block) { sum = multiply(sum ^ block, powers[0]); }
  Block result() const { return reverseBytes(sum); }

private:
  static constexpr Int lanes = 8;

  LOWGO_USES_AES static Block multiply(Block left, Block right) {
    Products products;
    products.add(left, right);
    return products.reduce();
  }

  Block powers[lanes]; ///< Of the key, from the first up.
  Block sum{};
};

} // namespace

extern "C" LOWGO_USES_AES void lowgo_aesEncrypt(const Keys *keys, Byte *to, const Byte *from) {
  storeBlock(to, encryptOne(*keys, loadBlock(from)));
}

extern "C" LOWGO_USES_AES void lowgo_aesDecrypt(const Keys *keys, Byte *to, const Byte *from) {
  Block block = loadBlock(from) ^ roundKey(keys->decryption, 0);
  for (Int round = 1; round < keys->rounds; ++round)
    block = _mm_aesdec_si128(block, roundKey(keys->decryption, round));
  storeBlock(to, _mm_aesdeclast_si128(block, roundKey(keys->decryption, keys->rounds)));
}

/// Adds the key stream that starts at the given 128-bit counter. `to` may be `from`.
extern "C" LOWGO_USES_AES void lowgo_aesCounterMode(const Keys *keys, Word high, Word low, Byte *to,
                                                    const Byte *from, Int length) {
  constexpr Int lanes = 8;
  auto nextCounter = [&] {
    Block counter = makeBlock(__builtin_bswap64(low), __builtin_bswap64(high));
    high += ++low == 0;
    return counter;
  };
  Int done = 0;
  while (length - done >= lanes * blockBytes) {
    Block stream[lanes];
    for (Block &block : stream)
      block = nextCounter();
    encrypt(*keys, stream);
    for (Block block : stream) {
      storeBlock(to + done, block ^ loadBlock(from + done));
      done += blockBytes;
    }
  }
  for (; length - done >= blockBytes; done += blockBytes)
    storeBlock(to + done, encryptOne(*keys, nextCounter()) ^ loadBlock(from + done));
  if (done < length) {
    Block last = encryptOne(*keys, nextCounter()) ^ loadPadded(from + done, length - done);
    copyBytes(to + done, &last, length - done);
  }
}

/// `tag` comes in as the first counter block, which is the nonce and a 1.
extern "C" LOWGO_USES_AES void lowgo_gcmTag(const Keys *keys, Byte *tag, abi::String data,
                                            abi::String ciphertext) {
  Block blocks[] = {Block{}, loadBlock(tag)};
  encrypt(*keys, blocks);
  Authenticator authenticator(blocks[0]);
  authenticator.add(data);
  authenticator.add(ciphertext);
  authenticator.addReversed(makeBlock(8 * data.length, 8 * ciphertext.length));
  storeBlock(tag, authenticator.result() ^ blocks[1]);
}

} // namespace lowgo::services
