// Between Go's strings and C++'s. Neither way copies the bytes.
#pragma once

#include "platform/Base.h"

#include <string_view>

namespace lowgo {

inline abi::String toGo(std::string_view text) {
  return {reinterpret_cast<const Byte *>(text.data()), static_cast<Int>(text.size())};
}

inline std::string_view fromGo(abi::String text) {
  return {reinterpret_cast<const char *>(text.data), static_cast<Word>(text.length)};
}

} // namespace lowgo
