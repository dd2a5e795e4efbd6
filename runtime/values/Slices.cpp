// make and append.
#include "abi/Entries.h"
#include "heap/Allocate.h"
#include "panic/Panic.h"

namespace lowgo::values {
namespace {

LOWGO_INLINE bool isTooLarge(Int count, Word elementSize) {
  Word bytes = 0;
  return count < 0 || __builtin_mul_overflow(static_cast<Word>(count), elementSize, &bytes) ||
         bytes > heap::maxAllocationBytes;
}

/// Doubles a small array. A large one grows by a factor that sinks smoothly towards 1.25.
Word grownCapacity(Word capacity, Word needed) {
  constexpr Word small = 256;
  if (needed > 2 * capacity)
    return needed;
  if (capacity < small)
    return 2 * capacity;
  while (capacity < needed)
    capacity += (capacity + 3 * small) / 4;
  return capacity;
}

/// What gc lets a slice use of its slot. It keeps a header in those of middling size that hold pointers.
Word usableBytes(Word bytes, bool hasPointers) {
  Word header = hasPointers && bytes > 512 && bytes <= heap::maxSmallBytes - 8 ? 8 : 0;
  return heap::slotBytes(bytes + header) - header;
}

} // namespace

[[noreturn]] LOWGO_NOINLINE void panicMakeslice(Int length, Word elementSize) {
  panic::raiseError(isTooLarge(length, elementSize) ? "makeslice: len out of range"
                                                    : "makeslice: cap out of range");
}

extern "C" {

LOWGO_FAST_PATH void *lowgo_makeslice(Int length, Int capacity, Word elementSize, bool hasPointers) {
  if (isTooLarge(capacity, elementSize) || static_cast<Word>(length) > static_cast<Word>(capacity))
      [[unlikely]]
    panicMakeslice(length, elementSize);
  return heap::allocate(capacity * elementSize, hasPointers);
}

abi::Backing lowgo_growslice(void *data, Int length, Int capacity, Int added, Word elementSize,
                             bool hasPointers) {
  Int needed = 0;
  bool overflows = __builtin_add_overflow(length, added, &needed);
  if (!overflows && elementSize == 0)
    return {&lowgo_zerobase, needed};
  Word wanted = overflows ? needed : grownCapacity(capacity, needed);
  if (isTooLarge(static_cast<Int>(wanted), elementSize))
    panic::raiseError("growslice: len out of range");
  Word bytes = usableBytes(wanted * elementSize, hasPointers);
  void *array = heap::allocate(bytes, hasPointers, length * elementSize);
  abi::lowgo_copyMemory(array, data, length * elementSize);
  Word granted =
      std::has_single_bit(elementSize) ? bytes >> std::countr_zero(elementSize) : bytes / elementSize;
  return {array, static_cast<Int>(granted)};
}

} // extern "C"

} // namespace lowgo::values
