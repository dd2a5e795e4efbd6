// Type unification.
#include "check/Unifier.h"

#include "check/Relations.h"
#include "check/TypeSets.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::check {
namespace {

/// For two types that unify. An interface does so with whatever has its methods, but taking the one for the
/// other would make the solution depend on the order of the arguments.
bool canStandForEachOther(TypeRef x, TypeRef y) {
  const auto methodCount = [](TypeRef type) {
    const auto *interface = type->as<Interface>();
    return interface != nullptr ? std::optional(interface->methods.size()) : std::nullopt;
  };
  const bool areTwoNames = x != y && isa<Named>(x) && isa<Named>(y);
  return methodCount(x) == methodCount(y) && !(methodCount(x) && areTwoNames);
}

/// Of types that match loosely, the solution is the one to which the others can be assigned and that says
/// most.
enum class Precision : std::uint8_t { Literal, DirectedChannel, Defined };

Precision precisionOf(TypeRef type) {
  if (isa<Named>(type))
    return Precision::Defined;
  const auto *chan = dyn_cast<Chan>(type);
  return chan != nullptr && chan->direction != ChanDir::Both ? Precision::DirectedChannel
                                                             : Precision::Literal;
}

} // namespace

void Unifier::add(TypeRef param, TypeRef known) {
  classes.push_back(unknowns.size());
  unknowns.push_back(param);
  solutions.push_back(known);
}

bool Unifier::occursIn(TypeRef type) const {
  llvm::SmallSetVector<TypeRef, 8> parts;
  parts.insert(type);
  for (size_t next = 0; next < parts.size(); ++next) {
    if (solvesFor(parts[next]))
      return true;
    if (parts[next]->hasTypeParams())
      forEachPart(parts[next], [&](TypeRef part) { parts.insert(part); });
  }
  return false;
}

bool Unifier::unify(TypeRef x, TypeRef y, Match match) {
  // Constraints that mention each other can lead round in circles.
  constexpr unsigned maxDepth = 200;
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  if (x == y || unifiedExactly.contains({x, y}))
    return true;
  const bool unifies = depth < maxDepth && unifyUnlessTooDeep(x, y, match);
  if (unifies && match == Match::Exact)
    unifiedExactly.insert({x, y});
  return unifies;
}

bool Unifier::unifyUnlessTooDeep(TypeRef x, TypeRef y, Match match) {
  if (solvesFor(x) || solvesFor(y)) {
    if (!solvesFor(x))
      std::swap(x, y);
    return solvesFor(y) ? join(x, y, match) : bind(x, y, match);
  }
  if (isa<Named>(x) || isa<TypeParam>(y))
    std::swap(x, y);
  if (match != Match::Exact && looksAtMethods) {
    const auto *xInterface = x->as<Interface>();
    const auto *yInterface = y->as<Interface>();
    if (xInterface != nullptr && yInterface != nullptr)
      return unifyInterfaces(*xInterface, *yInterface);
    if (xInterface != nullptr || yInterface != nullptr)
      return xInterface != nullptr ? unifyMethods(y, *xInterface) : unifyMethods(x, *yInterface);
  }
  if (match != Match::Exact && isa<Named>(y) && !isa<Named, TypeParam>(x))
    y = y->underlying();
  if (isa<TypeParam>(x)) {
    const TypeRef core = coreType(x);
    return core != nullptr && unify(core, y, Match::Assignable);
  }
  return x == y || (x->kind() == y->kind() && unifyParts(x, y, match));
}

bool Unifier::join(TypeRef x, TypeRef y, Match match) {
  if (solutionOf(x) != nullptr && solutionOf(y) != nullptr)
    return unify(solutionOf(x), solutionOf(y), match);
  if (solutionOf(x) == nullptr)
    std::swap(x, y);
  const unsigned kept = &solutionOf(x) - solutions.data();
  const unsigned dropped = &solutionOf(y) - solutions.data();
  std::ranges::replace(classes, dropped, kept);
  return true;
}

bool Unifier::bind(TypeRef param, TypeRef type, Match match) {
  const TypeRef earlier = solutionOf(param);
  if (earlier != nullptr && !(unify(earlier, type, match) && canStandForEachOther(earlier, type)))
    return false;
  if (earlier == nullptr || (match != Match::Exact && precisionOf(type) > precisionOf(earlier)))
    solutionOf(param) = type;
  return true;
}

bool Unifier::unifyInterfaces(const Interface &x, const Interface &y) {
  if (x.needsComparable != y.needsComparable || x.terms != y.terms)
    return false;
  return x.methods.size() > y.methods.size() ? unifyMethods(&x, y) : unifyMethods(&y, x);
}

bool Unifier::unifyMethods(TypeRef type, const Interface &interface) {
  return llvm::all_of(interface.methods, [&](const Method &method) {
    const Lookup lookup = lookupFieldOrMethod(type, method.name, method.package);
    return lookup.member != nullptr && lookup.member->kind != Member::Kind::Field && !lookup.needsAddress() &&
           unify(lookup.member->type, method.signature, Match::Exact);
  });
}

/// `x` and `y` are of one kind.
bool Unifier::unifyParts(TypeRef x, TypeRef y, Match match) {
  bool agree = (isa<Chan>(x) && match != Match::Exact) || haveSameOutline(x, y);
  if (const auto *named = dyn_cast<Named>(x))
    agree = named->origin == cast<Named>(y)->origin;
  else if (const auto *record = dyn_cast<Struct>(x))
    agree = agree && llvm::equal(record->fields, cast<Struct>(y)->fields,
                                 [](const auto &a, const auto &b) { return a.tag == b.tag; });
  const Match inner = match == Match::Loose || isa<Named>(x) ? match : Match::Exact;
  return agree &&
         llvm::equal(partsOf(x), partsOf(y), [&](TypeRef a, TypeRef b) { return unify(a, b, inner); });
}

} // namespace lowgo::check
