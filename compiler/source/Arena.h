// Memory for trees, objects and constants, all freed at once. Nothing in it is destructed.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Allocator.h>

#include <type_traits>

namespace lowgo::source {

/// Not thread-safe.
class Arena {
public:
  template <class T, class... Args> T *make(Args &&...args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocator.Allocate<T>()) T(std::forward<Args>(args)...);
  }

  /// Uninitialised room for `count` values.
  template <class T> T *allocate(size_t count) { return allocator.Allocate<T>(count); }

  template <class Range> auto copy(const Range &values) {
    using T = typename Range::value_type;
    if (values.empty())
      return llvm::MutableArrayRef<T>();
    T *first = allocator.Allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), first);
    return llvm::MutableArrayRef<T>(first, values.size());
  }

  llvm::StringRef save(llvm::StringRef text) { return text.copy(allocator); }

private:
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 8192, 8192, 8> allocator;
};

} // namespace lowgo::source
