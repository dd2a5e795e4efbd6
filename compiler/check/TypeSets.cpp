// Operations on type sets.
#include "check/TypeSets.h"

#include "check/Operand.h"

namespace lowgo::check {
namespace {

std::string whyNotInTerms(TypeRef type, const Interface &constraint, const Wording &wording) {
  const Terms allowed = termsOf(constraint);
  const auto isCovered = [&](const Term &term) {
    return llvm::any_of(allowed, [&](const Term &outer) { return covers(outer, term); });
  };
  if (const auto *param = dyn_cast<TypeParam>(type))
    return param->bound().restricted && llvm::all_of(termsOf(param->bound()), isCovered)
               ? ""
               : " (its own constraint allows other types)";
  if (isCovered({type}))
    return "";
  if (allowed.empty())
    return " (the constraint's type set is empty)";
  if (isCovered({type->underlying()}))
    return " (it would with a ~ before " + describe(type->underlying(), wording) + ")";
  std::string text = " (" + describe(type, wording) + " is not among ";
  for (const Term &term : allowed)
    text += (&term == allowed.begin() ? "" : " | ") + std::string(term.tilde ? "~" : "") +
            describe(term.type, wording);
  return text + ")";
}

} // namespace

bool mayHaveLostMembers(TypeRef type) {
  type = withoutPointer(type);
  if (const auto *param = dyn_cast<TypeParam>(type); param != nullptr && param->constraint != nullptr)
    type = param->constraint;
  const auto *record = type->as<Struct>();
  return type->underlyingKind() == Kind::Invalid || isBroken(type) ||
         (record != nullptr && llvm::any_of(record->fields, [](const types::Field &field) {
            return field.embedded && isBroken(field.type);
          }));
}

bool covers(const Term &outer, const Term &inner) {
  return outer.tilde ? outer.type == inner.type->underlying() : outer == inner;
}

void addTerm(Terms &terms, const Term &term) {
  if (llvm::any_of(terms, [&](const Term &old) { return covers(old, term); }))
    return;
  llvm::erase_if(terms, [&](const Term &old) { return covers(term, old); });
  terms.push_back(term);
}

Terms intersect(llvm::ArrayRef<Term> first, llvm::ArrayRef<Term> second) {
  Terms both;
  for (const Term &x : first)
    for (const Term &y : second)
      if (covers(x, y) || covers(y, x))
        addTerm(both, covers(x, y) ? y : x);
  return both;
}

Terms termsOf(const Interface &interface) {
  Terms terms(interface.terms);
  if (interface.needsComparable)
    llvm::erase_if(terms, [](const Term &term) { return incomparablePart(term.type, true) != nullptr; });
  return terms;
}

bool holdsForAll(TypeRef type, llvm::function_ref<bool(TypeRef)> test) {
  const auto *param = dyn_cast<TypeParam>(type);
  if (param == nullptr)
    return test(type);
  const Terms terms = termsOf(param->bound());
  return !terms.empty() && llvm::all_of(terms, [&](const Term &term) { return test(term.type); });
}

TypeRef coreType(TypeRef type) {
  if (!isa<TypeParam>(type))
    return type->underlying();
  TypeRef core = nullptr;
  const bool agree = holdsForAll(type, [&](TypeRef term) {
    const auto *chan = term->as<Chan>();
    const auto *earlier = dyn_cast_if_present<Chan>(core);
    const bool sameElement = chan != nullptr && earlier != nullptr && chan->element == earlier->element;
    if (core == nullptr || (sameElement && earlier->direction == ChanDir::Both))
      core = term->underlying();
    return core == term->underlying() || (sameElement && chan->direction == ChanDir::Both);
  });
  return agree ? core : nullptr;
}

bool hasEmptyTypeSet(TypeRef type) {
  const auto *param = dyn_cast<TypeParam>(type);
  return param != nullptr && param->bound().restricted && termsOf(param->bound()).empty();
}

bool isOrdered(TypeRef type) {
  return holdsForAll(type,
                     [](TypeRef each) { return each->isInteger() || each->isFloat() || each->isString(); });
}

bool hasNil(TypeRef type) {
  return holdsForAll(type, [](TypeRef each) {
    return isa<Pointer, Slice, Map, Chan, Signature, Interface>(each->underlying()) ||
           each->underlyingKind() == Kind::UnsafePointer;
  });
}

bool isBytesOrString(TypeRef type) {
  return holdsForAll(type, [](TypeRef each) {
    const auto *slice = each->as<Slice>();
    return each->isString() || (slice != nullptr && slice->element->kind() == Kind::Uint8);
  });
}

TypeRef defaultType(TypeRef type) {
  const Context &context = type->context();
  switch (type->kind()) {
  case Kind::UntypedBool: return context.basic(Kind::Bool);
  case Kind::UntypedInt: return context.basic(Kind::Int);
  case Kind::UntypedRune: return context.basic(Kind::Int32);
  case Kind::UntypedFloat: return context.basic(Kind::Float64);
  case Kind::UntypedComplex: return context.basic(Kind::Complex128);
  case Kind::UntypedString: return context.basic(Kind::String);
  default: return type;
  }
}

TypeRef widerUntyped(TypeRef x, TypeRef y) {
  if (x->isNumeric() && y->isNumeric())
    return x->kind() > y->kind() ? x : y;
  return x == y ? x : nullptr;
}

std::string whyNotImplements(TypeRef type, const Interface &interface, const Wording &wording) {
  const Method *wanted = missingMethod(type, interface);
  if (wanted == nullptr || mayHaveLostMembers(type))
    return "";
  const std::string name = wanted->name.str();
  const auto *pointer = type->as<Pointer>();
  if (pointer != nullptr && (pointer->element->isInterface() || isa<TypeParam>(pointer->element)))
    return pointer->element->isInterface() ? " (it points to an interface, and so has no methods)"
                                           : " (it points to a type parameter, and so has no methods)";
  const Lookup lookup = lookupFieldOrMethod(type, wanted->name, wanted->package);
  if (lookup.member == nullptr)
    return (lookup.ambiguous ? " (it embeds more than one " : " (it has no method ") + name + ")";
  if (lookup.member->kind == Member::Kind::Field)
    return " (" + name + " is one of its fields)";
  if (lookup.needsAddress())
    return " (only a pointer to it has " + name + ")";
  if (isBroken(lookup.member->type) || isBroken(wanted->signature))
    return "";
  return " (its " + name + " is a " + describe(lookup.member->type, wording) + ", and not a " +
         describe(wanted->signature, wording) + ")";
}

std::string whyNotSatisfies(TypeRef type, const Interface &constraint, const Wording &wording) {
  if (hasEmptyTypeSet(type))
    return "";
  if (std::string why = whyNotImplements(type, constraint, wording); !why.empty())
    return why;
  if (constraint.needsComparable && !comparable(type))
    return " (it is not comparable)";
  return constraint.restricted ? whyNotInTerms(type, constraint, wording) : "";
}

} // namespace lowgo::check
