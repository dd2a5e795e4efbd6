// The vocabulary that every layer of the runtime shares.
//
// The runtime has no constructors that run at start-up: every global is constant-initialised.
#pragma once

#include "abi/Values.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

/// Marks the definition of an entry that is inlined into Go code. It must have no loop, or it would get a
/// poll.
#define LOWGO_FAST_PATH __attribute__((always_inline))
/// For helpers in headers that fast paths use.
#define LOWGO_INLINE __attribute__((always_inline)) inline
#define LOWGO_NOINLINE __attribute__((noinline))

/// Makes a global, initialised to zero, a root for the collector.
#define LOWGO_ROOT __attribute__((section(".data.roots.runtime")))

namespace lowgo {

using abi::Int;
using abi::Word;
using Byte = std::uint8_t;

constexpr auto relaxed = std::memory_order_relaxed;
constexpr auto acquire = std::memory_order_acquire;
constexpr auto release = std::memory_order_release;

constexpr Word kibibyte = 1024;
constexpr Word mebibyte = 1024 * kibibyte;
constexpr Word cacheLineBytes = 64;

constexpr Word roundUp(Word value, Word unit) { return (value + unit - 1) / unit * unit; }

LOWGO_INLINE Word addressOf(const void *pointer) { return reinterpret_cast<Word>(pointer); }
template <class T = void> LOWGO_INLINE T *pointerTo(Word address) {
  return reinterpret_cast<T *>(address); // NOLINT(performance-no-int-to-ptr)
}

LOWGO_INLINE void copyBytes(void *to, const void *from, Word size) { __builtin_memcpy(to, from, size); }
LOWGO_INLINE void zeroBytes(void *to, Word size) { __builtin_memset(to, 0, size); }

/// Adds to a counter that only one thread writes, without a locked instruction.
template <class T> LOWGO_INLINE T bump(std::atomic<T> &counter, std::type_identity_t<T> amount = 1) {
  T value = counter.load(relaxed) + amount;
  counter.store(value, relaxed);
  return value;
}

/// A borrowed callable, as llvm::function_ref.
template <class Signature> class FunctionRef;
template <class Result, class... Parameters> class FunctionRef<Result(Parameters...)> {
public:
  template <class Callable>
  FunctionRef(const Callable &callable)
      : target(&callable), invoke([](const void *target, Parameters... parameters) -> Result {
          return (*static_cast<const Callable *>(target))(parameters...);
        }) {}

  Result operator()(Parameters... parameters) const { return invoke(target, parameters...); }

private:
  const void *target;
  Result (*invoke)(const void *, Parameters...);
};

/// Calls a Go func value. Each argument and the result must be a single scalar; see abi/Convention.h.
template <class Result = void, class... Arguments>
LOWGO_INLINE Result callClosure(const abi::Closure *closure, Arguments... arguments) {
  using Code = __attribute__((swiftcall)) Result (*)(Arguments...,
                                                     __attribute__((swift_context)) const abi::Closure *);
  return reinterpret_cast<Code>(closure->code)(arguments..., closure);
}

/// Prints "fatal error: MESSAGE" and tracebacks, and exits with status 2. Defined in panic/, above its
/// callers.
[[noreturn]] void fatal(const char *message);

} // namespace lowgo
