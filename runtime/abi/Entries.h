// The prototypes of the entries, for the runtime that defines and calls them.
#pragma once

#include "abi/Values.h"

#include <type_traits>

namespace lowgo::abi {

#define LOWGO_ENTRY(name, Signature, effect) extern "C" std::type_identity_t<Signature> lowgo_##name;
#define LOWGO_GO_ENTRY(name, Signature, effect)                                                              \
  extern "C" std::type_identity_t<Signature> go_##name asm("runtime." #name);
#include "abi/Entries.def"

} // namespace lowgo::abi
