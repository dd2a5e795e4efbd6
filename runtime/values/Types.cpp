// Names, and the offsets that stand for reflect's own types and names.
#include "values/Types.h"

#include "heap/Allocate.h"
#include "platform/Lock.h"
#include "platform/Random.h"

namespace lowgo::values {
namespace {

constexpr abi::Offset firstRegistered = -2;

platform::Mutex registryLock;
/// The registered pointers in order, and an open hash table of their offsets with twice their capacity.
LOWGO_ROOT const void **registered;
LOWGO_ROOT abi::Offset *offsets;
Word registeredCount;
Word registeredCapacity;

abi::Offset &slotFor(const void *pointer) {
  for (Word hash = platform::foldedProduct(addressOf(pointer), 0x9e3779b97f4a7c15);; ++hash)
    if (abi::Offset &slot = offsets[hash % (2 * registeredCapacity)];
        slot == 0 || registered[firstRegistered - slot] == pointer)
      return slot;
}

void growRegistry() {
  registeredCapacity = std::max<Word>(2 * registeredCapacity, 64);
  auto *larger = static_cast<const void **>(heap::allocate(registeredCapacity * sizeof(void *), true));
  std::copy_n(registered, registeredCount, larger);
  registered = larger;
  offsets = static_cast<abi::Offset *>(heap::allocate(2 * registeredCapacity * sizeof(abi::Offset), false));
  for (Word index = 0; index < registeredCount; ++index)
    slotFor(registered[index]) = firstRegistered - static_cast<abi::Offset>(index);
}

Word descriptorBytes(abi::Kind kind) {
  switch (kind) {
  case abi::Kind::Array: return sizeof(abi::ArrayType);
  case abi::Kind::Chan: return sizeof(abi::ChanType);
  case abi::Kind::Func: return sizeof(abi::FuncType);
  case abi::Kind::Interface: return sizeof(abi::InterfaceType);
  case abi::Kind::Map: return sizeof(abi::MapType);
  case abi::Kind::Pointer:
  case abi::Kind::Slice: return sizeof(abi::ElementType);
  case abi::Kind::Struct: return sizeof(abi::StructType);
  default: return sizeof(abi::Type);
  }
}

} // namespace

const void *resolveOffset(abi::Offset offset) {
  if (offset > firstRegistered)
    return pointerTo(std::max(offset, 0));
  platform::Guard guard(registryLock);
  return registered[firstRegistered - offset];
}

abi::Offset registerOffset(const void *pointer) {
  platform::Guard guard(registryLock);
  if (registeredCount == registeredCapacity)
    growRegistry();
  abi::Offset &slot = slotFor(pointer);
  if (slot == 0) {
    slot = firstRegistered - static_cast<abi::Offset>(registeredCount);
    registered[registeredCount++] = pointer;
  }
  return slot;
}

std::string_view nameText(const Byte *name) { return name ? readCounted(name + 1) : std::string_view(); }

std::string_view readCounted(const Byte *bytes) {
  Word length = 0;
  for (int shift = 0;; shift += 7) {
    length |= static_cast<Word>(*bytes & 0x7f) << shift;
    if (*bytes++ < 0x80)
      return {reinterpret_cast<const char *>(bytes), length};
  }
}

std::string_view typeString(const abi::Type *type) {
  std::string_view text = nameText(nameAt(type->name));
  text.remove_prefix(type->flags & abi::ExtraStar ? 1 : 0);
  return text;
}

std::string_view packagePathOf(const abi::Type *type) {
  if (const abi::Uncommon *uncommon = uncommonOf(type))
    return nameText(nameAt(uncommon->packagePath));
  switch (type->kind) {
  case abi::Kind::Struct: return nameText(static_cast<const abi::StructType *>(type)->packagePath);
  case abi::Kind::Interface: return nameText(static_cast<const abi::InterfaceType *>(type)->packagePath);
  default: return {};
  }
}

const abi::Uncommon *uncommonOf(const abi::Type *type) {
  return type->flags & abi::HasUncommon
             ? pointerTo<abi::Uncommon>(addressOf(type) + descriptorBytes(type->kind))
             : nullptr;
}

} // namespace lowgo::values
