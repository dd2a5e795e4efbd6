// Type sets: what an operation may assume of a type parameter, and which types satisfy a constraint.
#pragma once

#include "check/Vocabulary.h"

#include <optional>

namespace lowgo::check {

using Terms = llvm::SmallVector<Term, 4>;

/// Whether every type in `inner` is in `outer`.
bool covers(const Term &outer, const Term &inner);
/// Adds `term` to a union, dropping whichever terms that makes redundant.
void addTerm(Terms &terms, const Term &term);
Terms intersect(llvm::ArrayRef<Term> first, llvm::ArrayRef<Term> second);
/// The interface's terms, without those that its `comparable` rules out.
Terms termsOf(const Interface &interface);

/// Whether `test` holds for `type` or, if that is a type parameter, for each of its terms, of which there
/// must be some.
bool holdsForAll(TypeRef type, llvm::function_ref<bool(TypeRef)> test);
inline bool isAll(TypeRef type, bool (Type::*test)() const) {
  return isa<TypeParam>(type) ? holdsForAll(type, std::mem_fn(test)) : (type->*test)();
}

/// The underlying type that all types in the type set share, or null. Channels may differ in direction as
/// long as they agree on one, which the result then has.
TypeRef coreType(TypeRef type);
template <class T> const T *coreAs(TypeRef type) { return dyn_cast_if_present<T>(coreType(type)); }

bool hasEmptyTypeSet(TypeRef type);
bool isOrdered(TypeRef type);
inline bool holdsConstants(TypeRef type) {
  return type->isBoolean() || type->isNumeric() || type->isString();
}
/// The array that `type` is or points to, or null.
inline const Array *arrayOrPointee(TypeRef type) { return withoutPointer(type->underlying())->as<Array>(); }
bool hasNil(TypeRef type);
/// Whether each type in the set is a string or a slice of bytes.
bool isBytesOrString(TypeRef type);
/// The type that an untyped value gets where nothing else decides. Other types stay as they are.
TypeRef defaultType(TypeRef type);
/// The untyped kind that holds both, or null.
TypeRef widerUntyped(TypeRef x, TypeRef y);

/// Whether a part of `type` that could have brought fields or methods is erroneous.
bool mayHaveLostMembers(TypeRef type);
/// Why the method set of `type` falls short of `interface`, in parentheses, or "" if it does not.
std::string whyNotImplements(TypeRef type, const Interface &interface, const Wording &wording);
/// Why `type` does not satisfy `constraint`, in parentheses, or "" if it does.
std::string whyNotSatisfies(TypeRef type, const Interface &constraint, const Wording &wording);

} // namespace lowgo::check
