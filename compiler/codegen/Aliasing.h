// Tells LLVM which accesses cannot overlap, so that a store to a slice's element does not make it load the
// slice again.
//
// Go lets unsafe code view memory as any type with an equivalent layout, and a view can travel anywhere. So
// types are not told apart, only what no equivalent layout confuses: pointers, the numbers that lie beside
// pointers, and the numbers in pointer-free arrays and structs. Packages that import unsafe get no tags.
#pragma once

#include "ir/Module.h"

#include <llvm/IR/Metadata.h>

namespace lowgo::codegen {

enum class Region : std::uint8_t {
  Unknown,        ///< A number whose surroundings decide.
  AnyNumber,      ///< A part of a complex number.
  Pointer,        ///< Any pointer.
  BesidePointers, ///< A length, a capacity, or a number that is a field of a struct with pointers.
  PointerFree,    ///< A number that is an element, or a field of any other struct.
};

/// The region of the numbers that are direct parts of `holder`.
Region regionWithin(const types::Type *holder);
/// The region of `place`, if it is a number.
Region regionOf(const ir::Expr &place);

class AliasTags {
public:
  explicit AliasTags(llvm::LLVMContext &context);

  /// For an access that is written in `function`. May be null.
  llvm::MDNode *tagFor(Region region, const ir::Function &function);

private:
  std::array<llvm::MDNode *, static_cast<size_t>(Region::PointerFree) + 1> tags{};
  llvm::DenseMap<const types::Package *, bool> safePackages;
};

} // namespace lowgo::codegen
