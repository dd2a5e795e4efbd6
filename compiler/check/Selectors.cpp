// x.name: fields, methods and qualified identifiers.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<Expr, std::string> undefinedInPackage{"undefined-in-package", "undefined: {0}{1}"};
constexpr Error<StringRef, StringRef> notExported{"not-exported", "{0} is private to package {1}"};
constexpr Error<Expr> ambiguousSelector{"ambiguous-selector", "{0} could mean several embedded members"};
constexpr Error<Expr, TypeRef, std::string> noSuchMember{"no-such-member", "{0} is undefined: {1} {2}"};
constexpr Error<StringRef, TypeRef> pointerMethod{
    "pointer-method", "cannot use pointer method {0} on {1}: it needs a pointer or an addressable value"};

/// A field or method whose name differs from `name` at most in case, or nothing.
StringRef similarMember(TypeRef type, StringRef name) {
  const auto *pointer = type->as<Pointer>();
  const TypeRef base = pointer != nullptr ? pointer->element : type;
  if (const auto *record = base->as<Struct>())
    for (const types::Field &field : record->fields)
      if (field.name.equals_insensitive(name) && field.name != "_")
        return field.name;
  for (const Member *method : methodSet(base->isInterface() ? base : base->context().pointerTo(base)))
    if (method->name.equals_insensitive(name))
      return method->name;
  return {};
}

} // namespace

Operand Checker::evaluateSelector(SelectorExpr &selector) {
  if (auto *name = dyn_cast<Name>(selector.operand);
      name != nullptr && scopes.lookup(name->text) == nullptr) {
    if (auto *import = dyn_cast_if_present<PackageName>(env.file->names.lookup(name->text))) {
      name->object = import;
      return evaluateQualified(selector, *import);
    }
  }
  const Operand x = checkValueOrType(*selector.operand);
  if (!x.isValid())
    return {};
  const Lookup lookup = lookupFieldOrMethod(x.type, selector.name->text, &package);
  const Member *member = selector.member = lookup.member;
  if (member == nullptr || (x.mode == Mode::Type && member->kind == Member::Kind::Field))
    return reportMissingMember(selector, x.type, lookup.ambiguous);
  noteSpellingsOfValue(member->holder);
  if (member->kind == Member::Kind::Field) {
    selector.selection = Selection::Field;
    return {x.mode == Mode::Variable || member->indirect ? Mode::Variable : Mode::Value, member->type};
  }
  if (lookup.needsAddress() && x.mode != Mode::Variable)
    return fail(selector.name, pointerMethod, member->name, x.type);
  if (member->func != nullptr) {
    noteUse(*member->func);
    noteSpellings(*member->func);
  }
  selector.selection = x.mode == Mode::Type ? Selection::MethodExpr : Selection::MethodValue;
  const auto *signature = dyn_cast<Signature>(member->type);
  if (x.mode != Mode::Type || signature == nullptr)
    return {Mode::Value, member->type};
  TypeVector params{x.type};
  llvm::append_range(params, signature->params);
  return {Mode::Value, context.signatureOf(params, signature->results, signature->variadic)};
}

Operand Checker::evaluateQualified(SelectorExpr &selector, PackageName &import) {
  import.isUsed = true;
  if (import.imported == nullptr)
    return {};
  Name &name = *selector.name;
  name.object = import.imported->lookup(name.text);
  if (name.object == nullptr) {
    StringRef similar;
    for (const StringRef other : llvm::make_first_range(import.imported->scope))
      if (other.equals_insensitive(name.text) && isExported(other))
        similar = std::max(similar, other);
    return fail(&name, undefinedInPackage, selector,
                similar.empty() ? "" : " (but have " + similar.str() + ")");
  }
  if (!isExported(name.text))
    return fail(&name, notExported, name.text, import.imported->name);
  Operand x = operandFor(*name.object, selector);
  x.expr = &name;
  record(x);
  return x;
}

Operand Checker::reportMissingMember(const SelectorExpr &selector, TypeRef type, bool isAmbiguous) {
  const StringRef name = selector.name->text;
  if (isAmbiguous)
    return fail(selector.name, ambiguousSelector, selector);
  if (mayHaveLostMembers(type))
    return {};
  const auto *pointer = type->as<Pointer>();
  std::string why = "has no member called " + name.str();
  if (selector.member != nullptr)
    why = "has no method " + name.str() + ", only a field";
  else if (pointer != nullptr && pointer->element->isInterface())
    why = "points to an interface, and so has no methods";
  else if (pointer != nullptr && isa<TypeParam>(pointer->element))
    why = "points to a type parameter, and so has no methods";
  else if (const StringRef similar = similarMember(type, name); similar == name && !isExported(name))
    why = "does not export " + name.str();
  else if (!similar.empty() && similar != name)
    why += ", but does have " + similar.str();
  return fail(selector.name, noSuchMember, selector, type, why);
}

} // namespace lowgo::check
