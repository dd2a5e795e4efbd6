// The little of the runtime that the data structures need, on top of the C library.
#include "platform/Memory.h"
#include "scheduler/Solo.h"

#include <cstdlib>

lowgo::scheduler::SoloFlag lowgo::scheduler::solo;

void *lowgo::platform::mapMemory(Word size) { return std::calloc(size, 1); }

void lowgo::platform::unmapMemory(void *memory, Word /*size*/) { std::free(memory); }
