// Itabs made on demand, boxing, and the equality of interface values.
//
// Itabs are kept for ever in a hash table whose chains only grow at the front, so look-ups need no lock.
#include "heap/Allocate.h"
#include "platform/Lock.h"
#include "platform/Memory.h"
#include "values/Types.h"

extern "C" [[noreturn]] void
lowgo_panicUncomparable(const lowgo::abi::Type *) asm("runtime.panicUncomparable");

namespace lowgo::values {

using abi::InterfaceType;
using abi::Itab;
using abi::Type;

/// The code pointers follow.
struct CachedItab {
  CachedItab *next;
  const Itab *answer; ///< `itab`, or null if the type lacks a method.
  Itab itab;

  LOWGO_INLINE bool isFor(const InterfaceType *interface, const Type *type) const {
    return itab.interface == interface && itab.type == type;
  }
};

constexpr int itabBucketBits = 12;
std::atomic<CachedItab *> itabBuckets[1 << itabBucketBits];

constinit const std::array<Word, 256> smallWords = [] {
  std::array<Word, 256> words{};
  for (Word value = 0; value < words.size(); ++value)
    words[value] = value;
  return words;
}();

namespace {

platform::Mutex itabLock;
std::span<Byte> itabSpace;

LOWGO_INLINE std::atomic<CachedItab *> &bucketOf(const InterfaceType *interface, const Type *type) {
  auto key = static_cast<std::uint32_t>(addressOf(type) + 31 * addressOf(interface));
  return itabBuckets[key * 0x9e3779b1U >> (32 - itabBucketBits)];
}

/// The package of an unexported name: its own, or else that of the type that has it.
std::string_view packageOf(const Byte *name, const Byte *ownerPackage) {
  if (!(name[0] & abi::HasPackagePath))
    return nameText(ownerPackage);
  const char *end = nameText(name).end();
  if (name[0] & abi::HasTag)
    end = readCounted(reinterpret_cast<const Byte *>(end)).end();
  abi::Offset offset = 0;
  copyBytes(&offset, end, sizeof offset);
  return nameText(nameAt(offset));
}

/// Stores the methods' code, if `code` is not null, and returns the name of the first that is missing.
std::string_view matchMethods(const InterfaceType *interface, const Type *type, const void **code) {
  const abi::Uncommon *uncommon = uncommonOf(type);
  const auto *method =
      uncommon ? pointerTo<const abi::Method>(addressOf(uncommon) + uncommon->methodsOffset) : nullptr;
  const abi::Method *end = uncommon ? method + uncommon->methodCount : nullptr;
  for (const abi::InterfaceMethod &wanted : std::span(interface->methods.data, interface->methods.length)) {
    const Byte *wantedName = nameAt(wanted.name);
    // Both lists are in the same order, so the search goes on from the last match.
    method = std::find_if(method, end, [&](const abi::Method &candidate) {
      const Byte *name = nameAt(candidate.name);
      return resolveOffset(candidate.type) == resolveOffset(wanted.type) &&
             nameText(name) == nameText(wantedName) &&
             (name[0] & abi::Exported || packageOf(name, nameAt(uncommon->packagePath)) ==
                                             packageOf(wantedName, interface->packagePath));
    });
    if (method == end)
      return nameText(wantedName);
    if (code)
      *code++ = resolveOffset(method->interfaceCode);
  }
  return {};
}

CachedItab *allocateItab(Word methods) {
  Word size = sizeof(CachedItab) + methods * sizeof(void *);
  if (itabSpace.size() < size) {
    Word chunk = roundUp(size, 64 * kibibyte);
    itabSpace = {static_cast<Byte *>(platform::mapMemory(chunk)), chunk};
  }
  auto *cached = reinterpret_cast<CachedItab *>(itabSpace.data());
  itabSpace = itabSpace.subspan(size);
  return cached;
}

LOWGO_NOINLINE bool equalHeldValues(const Type *type, void *left, void *right) {
  if (!type->equal)
    lowgo_panicUncomparable(type);
  if (type->flags & abi::DirectInterface)
    return left == right;
  return callClosure<Byte>(type->equal, left, right) & 1;
}

} // namespace

LOWGO_NOINLINE const Itab *findOrMakeItab(const InterfaceType *interface, const Type *type) {
  std::atomic<CachedItab *> &bucket = bucketOf(interface, type);
  for (const CachedItab *cached = bucket.load(acquire); cached; cached = cached->next)
    if (cached->isFor(interface, type))
      return cached->answer;
  // Two threads may both get here and add the same itab, which does no harm.
  platform::Guard guard(itabLock);
  CachedItab *cached = allocateItab(interface->methods.length);
  bool isComplete = matchMethods(interface, type, reinterpret_cast<const void **>(cached + 1)).empty();
  *cached = {bucket.load(relaxed), isComplete ? &cached->itab : nullptr, {interface, type, type->hash}};
  bucket.store(cached, release);
  return cached->answer;
}

std::string_view missingMethod(const InterfaceType *interface, const Type *type) {
  return matchMethods(interface, type, nullptr);
}

extern "C" {

LOWGO_FAST_PATH const Itab *lowgo_getitab(const InterfaceType *interface, const Type *type) {
  if (!type)
    return nullptr;
  if (const CachedItab *cached = bucketOf(interface, type).load(acquire);
      cached && cached->isFor(interface, type))
    return cached->answer;
  return findOrMakeItab(interface, type);
}

LOWGO_FAST_PATH void *lowgo_convT64(Word value) {
  if (value < smallWords.size())
    return const_cast<Word *>(&smallWords[value]);
  return new (heap::allocate(sizeof value, false)) Word(value);
}

LOWGO_FAST_PATH bool lowgo_efaceeq(const Type *type, void *left, void *right) {
  if (!type)
    return true;
  return type->kind == abi::Kind::Pointer ? left == right : equalHeldValues(type, left, right);
}

} // extern "C"

} // namespace lowgo::values
