// Fields and methods, found through embedding. All of it is thread-safe.
#pragma once

#include "types/Object.h"

#include <llvm/ADT/SmallVector.h>

namespace lowgo::types {

/// A field or method of some type, and the way to it.
struct Member {
  enum class Kind : uint8_t {
    Field,
    Method,          ///< Declared: see `func`.
    InterfaceMethod, ///< Of an interface or a type parameter.
  };

  Kind kind = Kind::Field;
  bool indirect = false; ///< Whether a pointer is followed on the way, the operand included.
  llvm::StringRef name;
  const Package *package = nullptr; ///< Null if the name is exported.
  /// The indices of the embedded fields that lead to `holder`. Each may be a pointer, as may the operand.
  llvm::ArrayRef<unsigned> path;
  /// The type that has the member itself, never a pointer. For a Method it is a Named, whose typeArgs are
  /// the arguments for `func->typeParams`.
  const Type *holder = nullptr;
  unsigned index = 0;         ///< Among the holder's fields, or its interface's methods.
  const Type *type = nullptr; ///< A field's type, or a method's substituted signature without the receiver.
  const Func *func = nullptr;

  [[nodiscard]] const Signature *signature() const { return llvm::cast<Signature>(type); }
};

struct Lookup {
  const Member *member = nullptr; ///< Lives as long as the context. Null if missing or ambiguous.
  bool ambiguous = false;

  /// Whether it is a pointer method that was reached without a pointer, so it is not in the method set.
  [[nodiscard]] bool needsAddress() const {
    return member != nullptr && member->func != nullptr && member->func->hasPointerReceiver &&
           !member->indirect;
  }
};

/// What `x.name` selects in `package`, for an x of `type`. `package` is ignored if the name is exported.
Lookup lookupFieldOrMethod(const Type *type, llvm::StringRef name, const Package *package);

/// The method set in gc's order: exported first, then by name, then by package path.
llvm::SmallVector<const Member *> methodSet(const Type *type);

/// The first method of `interface` that the method set of `type` lacks, or null.
const Method *missingMethod(const Type *type, const Interface &interface);

/// Whether `type` has all the methods of `interface`.
inline bool implements(const Type *type, const Interface &interface) {
  return missingMethod(type, interface) == nullptr;
}

/// The part of `type` that == is not defined on, or null. If `strictly`, an interface counts as such a part,
/// because comparing it may panic.
const Type *incomparablePart(const Type *type, bool strictly = false);

/// Whether == is defined on the type, even if it may panic.
inline bool comparable(const Type *type) { return incomparablePart(type) == nullptr; }

/// Whether a method comes before another in gc's order.
bool precedes(llvm::StringRef name, const Package *package, llvm::StringRef otherName,
              const Package *otherPackage);

} // namespace lowgo::types
