// A handle for each of the runtime's entries, with Go types derived from its C++ prototype.
#pragma once

#include "abi/Effect.h"
#include "abi/Values.h"
#include "types/Type.h"

#include <array>

namespace lowgo::ir {

struct RuntimeEntry {
  llvm::StringRef name;
  llvm::StringRef symbol;
  bool isWrittenInGo;
  abi::Effect effect;
  llvm::ArrayRef<types::Kind> parameters; ///< Kind::Interface stands for `any`.
  llvm::ArrayRef<types::Kind> results;
};

namespace prototype {

using types::Kind;

template <class T> constexpr Kind kind = std::is_pointer_v<T> ? Kind::UnsafePointer : Kind::Invalid;
template <> inline constexpr Kind kind<bool> = Kind::Bool;
template <> inline constexpr Kind kind<abi::Int> = Kind::Int;
template <> inline constexpr Kind kind<abi::Word> = Kind::Uint64;
template <> inline constexpr Kind kind<std::uint32_t> = Kind::Uint32;
template <> inline constexpr Kind kind<float> = Kind::Float32;
template <> inline constexpr Kind kind<double> = Kind::Float64;
template <> inline constexpr Kind kind<abi::Complex> = Kind::Complex128;
template <> inline constexpr Kind kind<abi::String> = Kind::String;
template <> inline constexpr Kind kind<abi::Eface> = Kind::Interface;

template <class... T>
  requires((kind<T> != Kind::Invalid) && ...)
constexpr std::array<Kind, sizeof...(T)> kinds{kind<T>...};

/// Any other struct is a pair of results.
template <class T> constexpr llvm::ArrayRef<Kind> resultKinds() {
  if constexpr (std::is_void_v<T>) {
    return {};
  } else if constexpr (kind<T> != Kind::Invalid) {
    return kinds<T>;
  } else {
    auto [first, second] = T{};
    return kinds<decltype(first), decltype(second)>;
  }
}

} // namespace prototype

template <class Signature> struct Entry;
template <class Result, class... Parameters> struct Entry<Result(Parameters...)> : RuntimeEntry {
  static constexpr size_t arity = sizeof...(Parameters);

  constexpr Entry(llvm::StringRef name, llvm::StringRef symbol, bool isWrittenInGo, abi::Effect effect)
      : RuntimeEntry{name,
                     symbol,
                     isWrittenInGo,
                     effect,
                     prototype::kinds<Parameters...>,
                     prototype::resultKinds<Result>()} {}
};

} // namespace lowgo::ir

namespace lowgo::rt {

using namespace abi;

#define LOWGO_ENTRY(name, Signature, effect)                                                                 \
  inline constexpr ir::Entry<Signature> name{#name, "lowgo_" #name, false, Effect::effect};
#define LOWGO_GO_ENTRY(name, Signature, effect)                                                              \
  inline constexpr ir::Entry<Signature> name{#name, "runtime." #name, true, Effect::effect};
#include "abi/Entries.def"

} // namespace lowgo::rt
