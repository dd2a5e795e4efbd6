// Tells LLVM which accesses cannot overlap, so that a store to a slice's element does not make it load the
// slice again.
//
// Go lets unsafe code view memory as any type with an equivalent layout, and a view can travel anywhere. So
// types are not told apart, only what no equivalent layout confuses: pointers from numbers, and lengths from
// the elements of an array of numbers. Packages that import unsafe get no tags at all.
#pragma once

#include "ir/Module.h"

#include <llvm/IR/Metadata.h>

namespace lowgo::codegen {

enum class Region : std::uint8_t {
  Anywhere, ///< A uintptr, which may be a view of a pointer.
  Pointer,
  Number,
  Length,  ///< A Number that is the length or capacity of a string or slice.
  Element, ///< A Number that is an element of an array or slice.
};

/// The region of a scalar type's values, as far as the type tells.
Region regionOf(const types::Type *scalar);
/// Narrows `region` by the `place` that is accessed.
Region regionAt(const ir::Expr &place, Region region);

class AliasTags {
public:
  explicit AliasTags(llvm::LLVMContext &context);

  /// For an access that is written in `function`. May be null.
  llvm::MDNode *tagFor(Region region, const ir::Function &function);

private:
  std::array<llvm::MDNode *, static_cast<size_t>(Region::Element) + 1> tags{};
  llvm::DenseMap<const types::Package *, bool> safePackages;
};

} // namespace lowgo::codegen
