// Memory straight from the kernel. It comes zeroed, and running out is fatal.
#pragma once

#include "platform/Base.h"

namespace lowgo::platform {

constexpr Word systemPageBytes = 4 * kibibyte;
constexpr Word hugePageBytes = 2 * mebibyte;

void *mapMemory(Word size);
/// Maps exactly there, where nothing may be mapped yet.
void mapMemoryAt(Word address, Word size);
void unmapMemory(void *memory, Word size);
/// Gives the pages back. They stay mapped and read as zero.
void discardMemory(Word address, Word size);
void preferHugePages(Word address, Word size);

/// A growable array outside the collected heap, for trivially copyable elements. It is ready when zeroed.
template <class T> class MappedVector {
public:
  T *begin() const { return elements; }
  T *end() const { return elements + count; }
  T &operator[](Word index) const { return elements[index]; }
  Word size() const { return count; }
  bool empty() const { return count == 0; }

  void push(const T &element) {
    if (count == capacity) [[unlikely]]
      grow();
    elements[count++] = element;
  }
  T pop() { return elements[--count]; }
  void truncate(Word size) { count = size; }

private:
  LOWGO_NOINLINE void grow() {
    Word larger = std::max(2 * capacity, systemPageBytes);
    auto *moved = static_cast<T *>(mapMemory(larger * sizeof(T)));
    if (elements) {
      copyBytes(moved, elements, count * sizeof(T));
      unmapMemory(elements, capacity * sizeof(T));
    }
    elements = moved;
    capacity = larger;
  }

  T *elements = nullptr;
  Word count = 0;
  Word capacity = 0;
};

} // namespace lowgo::platform
