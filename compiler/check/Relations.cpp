// The specification's rules of assignability and convertibility.
#include "check/Relations.h"

#include "check/Operand.h"
#include "check/TypeSets.h"

#include <llvm/ADT/SetVector.h>

namespace lowgo::check {
namespace {

bool hasName(TypeRef type) { return isa<Named, Basic, TypeParam>(type); }

bool isBytesOrRunes(TypeRef type) {
  const auto *slice = type->as<Slice>();
  return slice != nullptr &&
         (slice->element->underlyingKind() == Kind::Uint8 || slice->element->underlyingKind() == Kind::Int32);
}

bool identicalIgnoringTags(TypeRef x, TypeRef y) {
  llvm::SmallSetVector<std::pair<TypeRef, TypeRef>, 4> pairs;
  pairs.insert({x, y});
  for (size_t next = 0; next < pairs.size(); ++next) {
    std::tie(x, y) = pairs[next];
    if (x == y)
      continue;
    if (x->kind() != y->kind() || !haveSameOutline(x, y))
      return false;
    for (const auto [xPart, yPart] : llvm::zip_equal(partsOf(x), partsOf(y)))
      pairs.insert({xPart, yPart});
  }
  return true;
}

bool isSliceToArray(TypeRef from, TypeRef to) {
  const auto *slice = from->as<Slice>();
  const Array *array = arrayOrPointee(to);
  return slice != nullptr && array != nullptr && slice->element == array->element;
}

bool isToUnsafePointer(TypeRef from, TypeRef to) {
  return to->underlyingKind() == Kind::UnsafePointer &&
         (from->underlyingKind() == Kind::Pointer || from->underlyingKind() == Kind::Uintptr);
}

} // namespace

bool haveSameOutline(TypeRef x, TypeRef y) {
  switch (x->kind()) {
  case Kind::Pointer:
  case Kind::Slice:
  case Kind::Map: return true;
  case Kind::Array: return cast<Array>(x)->length == cast<Array>(y)->length;
  case Kind::Chan: return cast<Chan>(x)->direction == cast<Chan>(y)->direction;
  case Kind::Signature:
    return cast<Signature>(x)->variadic == cast<Signature>(y)->variadic &&
           cast<Signature>(x)->params.size() == cast<Signature>(y)->params.size() &&
           cast<Signature>(x)->results.size() == cast<Signature>(y)->results.size();
  case Kind::Struct:
    return llvm::equal(cast<Struct>(x)->fields, cast<Struct>(y)->fields, [](const auto &a, const auto &b) {
      return a.name == b.name && a.package == b.package && a.embedded == b.embedded;
    });
  case Kind::Interface:
    return cast<Interface>(x)->terms.size() == cast<Interface>(y)->terms.size() &&
           llvm::equal(
               cast<Interface>(x)->methods, cast<Interface>(y)->methods,
               [](const Method &a, const Method &b) { return a.name == b.name && a.package == b.package; });
  default: return false;
  }
}

TypeVector partsOf(TypeRef type) {
  TypeVector parts;
  forEachPart(type, [&](TypeRef part) { parts.push_back(part); });
  return parts;
}

bool isAssignable(TypeRef from, TypeRef to) {
  if (from == to)
    return true;
  const bool bothNamed = hasName(from) && hasName(to);
  if (from->underlying() == to->underlying() && !bothNamed)
    return true;
  if (const auto *interface = to->as<Interface>())
    return implements(from, *interface) || whyNotImplements(from, *interface, {}).empty();
  if (bothNamed)
    return false;
  if (isa<TypeParam>(to))
    return holdsForAll(to, [&](TypeRef term) { return isAssignable(from, term); });
  if (isa<TypeParam>(from))
    return holdsForAll(from, [&](TypeRef term) { return isAssignable(term, to); });
  const auto *source = from->as<Chan>();
  const auto *target = to->as<Chan>();
  return source != nullptr && target != nullptr && source->direction == ChanDir::Both &&
         source->element == target->element;
}

bool isConvertible(TypeRef from, TypeRef to) {
  if (isAssignable(from, to))
    return true;
  if (isa<TypeParam>(from))
    return holdsForAll(from, [&](TypeRef term) { return isConvertible(term, to); });
  if (isa<TypeParam>(to))
    return holdsForAll(to, [&](TypeRef term) { return isConvertible(from, term); });
  if (from->isNumeric() && to->isNumeric())
    return from->isComplex() == to->isComplex();
  if (isa<Pointer>(from) && isa<Pointer>(to)) {
    from = cast<Pointer>(from)->element;
    to = cast<Pointer>(to)->element;
    return identicalIgnoringTags(from->underlying(), to->underlying());
  }
  return identicalIgnoringTags(from->underlying(), to->underlying()) ||
         (to->isString() && (from->isInteger() || isBytesOrRunes(from))) ||
         (from->isString() && isBytesOrRunes(to)) || isToUnsafePointer(from, to) ||
         isToUnsafePointer(to, from) || isSliceToArray(from, to);
}

std::string whyNotAssignable(TypeRef from, TypeRef to, const Wording &wording) {
  if (const auto *interface = to->as<Interface>())
    return ": " + describe(from, wording) + " does not have all the methods of " + describe(to, wording) +
           whyNotImplements(from, *interface, wording);
  if (const auto *pointer = to->as<Pointer>(); pointer != nullptr && pointer->element->isInterface())
    return ": " + describe(to, wording) + " points to an interface; drop the *";
  if (const auto *interface = from->as<Interface>(); interface != nullptr && implements(to, *interface))
    return ": assert its type first";
  return "";
}

} // namespace lowgo::check
