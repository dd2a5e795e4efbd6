// mmap and madvise.
#include "platform/Memory.h"

#include "platform/Print.h"
#include "platform/Syscall.h"

#include <linux/mman.h>

namespace lowgo::platform {
namespace {

LOWGO_NOINLINE void *map(Word address, Word size, int flags) {
  Int result =
      syscall(__NR_mmap, address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  if (result < 0) {
    print("runtime: out of memory: cannot allocate ", size, "-byte block\n");
    fatal("out of memory");
  }
  return pointerTo(result);
}

} // namespace

void *mapMemory(Word size) { return map(0, size, 0); }

void mapMemoryAt(Word address, Word size) {
  if (addressOf(map(address, size, MAP_FIXED_NOREPLACE)) != address)
    fatal("the heap's address range is in use");
}

void unmapMemory(void *memory, Word size) { syscall(__NR_munmap, memory, size); }

void discardMemory(Word address, Word size) {
  // The kernel refuses for locked memory.
  if (syscall(__NR_madvise, address, size, MADV_DONTNEED) != 0)
    zeroBytes(pointerTo(address), size);
}

void preferHugePages(Word address, Word size) { syscall(__NR_madvise, address, size, MADV_HUGEPAGE); }

} // namespace lowgo::platform
