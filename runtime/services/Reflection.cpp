// What packages reflect and runtime need of descriptors and channels.
#include "abi/Entries.h"
#include "abi/Program.h"
#include "platform/Lock.h"
#include "platform/Memory.h"
#include "services/Services.h"
#include "values/Types.h"

namespace lowgo::services {
namespace {

struct TypeLinks {
  platform::Mutex lock;
  platform::MappedVector<std::uint32_t> sorted;
} typeLinks{};

struct SelectOutcome {
  Int index;
  Int received;
};

} // namespace

extern "C" LOWGO_FAST_PATH const void *lowgo_resolveOffset(abi::Offset offset) {
  return offset >= 0 ? pointerTo(offset) : values::resolveOffset(offset);
}

extern "C" abi::Offset lowgo_registerOffset(const void *target) { return values::registerOffset(target); }
extern "C" const Word *lowgo_smallValues() { return values::smallWords.data(); }

extern "C" abi::String lowgo_typeString(const abi::Type *type) { return toGo(values::typeString(type)); }
extern "C" abi::String lowgo_packagePathOf(const abi::Type *type) {
  return toGo(values::packagePathOf(type));
}

extern "C" abi::String lowgo_missingMethod(const abi::InterfaceType *interface, const abi::Type *type) {
  return toGo(values::missingMethod(interface, type));
}

/// reflect searches these by name before it constructs a type. Few programs do, so they are sorted on demand.
extern "C" Span lowgo_sortedTypeLinks() {
  platform::Guard guard(typeLinks.lock);
  auto &sorted = typeLinks.sorted;
  if (sorted.empty()) {
    for (const std::uint32_t *link = abi::lowgo_typelinks_start; link != abi::lowgo_typelinks_end; ++link)
      if (*link)
        sorted.push(*link);
    std::ranges::sort(sorted, {}, [](Word link) { return values::typeString(pointerTo<abi::Type>(link)); });
  }
  return {sorted.begin(), static_cast<Int>(sorted.size())};
}

extern "C" SelectOutcome lowgo_selectAny(abi::SelectCase *cases, std::uint16_t *order, Int sends,
                                         Int receives, bool block) {
  abi::SelectResult result = abi::lowgo_selectgo(cases, order, sends, receives, block);
  return {result.index, result.recvOK};
}

} // namespace lowgo::services
