// Limits on what a few lines of generic code can multiply into. Instances are made on demand, deep within
// passes that could not go on without them, so passing one of these ends the compiler at once, with an error.
#pragma once

#include "types/Object.h"

namespace lowgo::types {

/// Of one type, written out in full. It bounds the length of the type's name.
constexpr uint32_t maxParts = 1'000'000;
/// Of one generic function or type.
constexpr unsigned maxInstances = 30'000;

/// Returns only if `generic` may have an instance for `typeArgs`, given that it has `count` so far.
void admitInstance(const Object &generic, TypeList typeArgs, unsigned count);

} // namespace lowgo::types
