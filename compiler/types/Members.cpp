// Finding fields and methods. The search goes through embedded fields level by level, and the shallowest
// level that has the name must have it exactly once.
#include "types/Members.h"

#include "types/Context.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <optional>

namespace lowgo::types {
namespace {

using llvm::dyn_cast;

/// A struct with more fields than this is not searched field by field.
constexpr size_t widestScanned = 200;

const Interface *methodsOfInterface(const Type *type) {
  const auto *param = dyn_cast<TypeParam>(type);
  return param != nullptr ? &param->bound() : type->as<Interface>();
}

const Package *homeOf(const Func &method) { return isExported(method.name) ? nullptr : method.package; }

} // namespace

class MemberSearch {
public:
  MemberSearch(llvm::StringRef name, const Package *package)
      : name(name), package(isExported(name) ? nullptr : package) {}

  Lookup run(const Type *type) {
    Context &context = type->context();
    if (const Member *known = context.recall(type, name, package))
      return {known};
    // A defined pointer type has its element's fields, but none of its methods.
    const auto *pointer = type->as<Pointer>();
    if (name == "_" || (pointer != nullptr && methodsOfInterface(pointer->element) != nullptr))
      return {};
    places.push_back({.type = pointer != nullptr ? pointer->element : type, .indirect = pointer != nullptr});
    if (pointer != nullptr && pointer->element->as<Pointer>() != nullptr)
      return {};
    for (size_t first = 0; first < places.size() && !found;)
      first = searchLevel(first);
    if (!found || ambiguous || (pointer != nullptr && pointer != type && found->kind != Member::Kind::Field))
      return {.ambiguous = ambiguous};

    llvm::SmallVector<unsigned> path;
    for (size_t index = foundAt; index != 0; index = places[index].parent)
      path.push_back(places[index].field);
    std::ranges::reverse(path);
    found->path = path;
    if (found->func != nullptr)
      found->type = signatureOf(*found->func, *llvm::cast<Named>(found->holder));
    return {context.remember(type, *found)};
  }

private:
  /// A type that the operand embeds.
  struct Place {
    const Type *type = nullptr;
    bool indirect = false;
    bool repeated = false; ///< Embedded more than once at its level.
    size_t parent = 0;
    unsigned field = 0;
  };

  /// Searches the places from `first` on, adds the next level, and returns where that starts.
  size_t searchLevel(size_t first) {
    const size_t end = places.size();
    for (size_t index = first; index < end; ++index) {
      if (const std::optional<Member> member = memberOf(places[index].type)) {
        ambiguous = found.has_value() || places[index].repeated;
        found = member;
        found->holder = places[index].type;
        found->indirect = places[index].indirect;
        foundAt = index;
      }
    }
    for (size_t index = first; index < end && !found; ++index)
      addEmbedded(index, end);
    return end;
  }

  void addEmbedded(size_t parent, size_t levelStart) {
    const Place from = places[parent];
    const auto *record = from.type->as<Struct>();
    if (record == nullptr)
      return;
    for (const auto [index, field] : llvm::enumerate(record->fields)) {
      if (!field.embedded)
        continue;
      const Type *type = withoutPointer(field.type);
      // Deeper instances of the same generic type have the same names, and could go on for ever.
      const auto *named = dyn_cast<Named>(type);
      const auto [known, isNew] = seen.try_emplace(named != nullptr ? named->origin : type, places.size());
      if (isNew)
        places.push_back(
            {type, from.indirect || type != field.type, from.repeated, parent, static_cast<unsigned>(index)});
      else if (known->second >= levelStart)
        places[known->second].repeated = true;
    }
  }

  [[nodiscard]] std::optional<Member> memberOf(const Type *type) const {
    if (const auto *named = dyn_cast<Named>(type)) {
      const llvm::ArrayRef<Func *> methods = named->object->methods;
      const auto *method =
          llvm::partition_point(methods, [&](const Func *each) { return each->name < name; });
      if (method != methods.end() && (*method)->name == name && homeOf(**method) == package)
        return Member{
            .kind = Member::Kind::Method, .name = (*method)->name, .package = package, .func = *method};
    }
    if (const auto *record = type->as<Struct>())
      return fieldOf(*record);
    if (const Interface *interface = methodsOfInterface(type)) {
      const auto *method = llvm::partition_point(interface->methods, [&](const Method &each) {
        return precedes(each.name, each.package, name, package);
      });
      if (method != interface->methods.end() && method->name == name && method->package == package)
        return Member{.kind = Member::Kind::InterfaceMethod,
                      .name = method->name,
                      .package = package,
                      .index = static_cast<unsigned>(method - interface->methods.begin()),
                      .type = method->signature};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Member> fieldOf(const Struct &record) const {
    const auto memberAt = [&](unsigned index) {
      const Field &field = record.fields[index];
      return Member{.name = field.name,
                    .package = field.package,
                    .holder = &record,
                    .index = index,
                    .type = field.type};
    };
    const auto indices = llvm::seq<unsigned>(record.fields.size());
    if (record.fields.size() <= widestScanned) {
      for (const unsigned index : indices)
        if (record.fields[index].name == name && record.fields[index].package == package)
          return memberAt(index);
      return std::nullopt;
    }
    // The context's table serves as the index of a wide struct. An entry without a name says it is complete.
    Context &context = record.context();
    if (context.recall(&record, "", nullptr) == nullptr) {
      for (const unsigned index : indices)
        if (record.fields[index].name != "_")
          context.remember(&record, memberAt(index));
      context.remember(&record, {});
    }
    const Member *known = context.recall(&record, name, package);
    return known != nullptr && known->path.empty() ? std::optional(*known) : std::nullopt;
  }

  static const Type *signatureOf(const Func &method, const Named &holder) {
    if (method.resolver != nullptr)
      method.resolver->resolve(method);
    if (method.typeParams.size() != holder.typeArgs.size())
      return method.type; // An error in the receiver has been reported.
    return holder.context().substitute(method.type, method.typeParams, holder.typeArgs);
  }

  llvm::StringRef name;
  const Package *package;
  llvm::SmallVector<Place, 4> places;
  llvm::SmallDenseMap<const Type *, size_t, 8> seen;
  std::optional<Member> found;
  size_t foundAt = 0;
  bool ambiguous = false;
};

Lookup lookupFieldOrMethod(const Type *type, llvm::StringRef name, const Package *package) {
  return MemberSearch(name, package).run(type);
}

bool precedes(llvm::StringRef name, const Package *package, llvm::StringRef otherName,
              const Package *otherPackage) {
  if ((package == nullptr) != (otherPackage == nullptr))
    return package == nullptr;
  if (name != otherName || package == nullptr)
    return name < otherName;
  return package->path < otherPackage->path;
}

llvm::SmallVector<const Member *> methodSet(const Type *type) {
  llvm::SetVector<std::pair<llvm::StringRef, const Package *>> names;
  llvm::SmallVector<const Type *> holders{withoutPointer(type)};
  llvm::SmallPtrSet<const Type *, 8> seen;
  for (size_t index = 0; index < holders.size(); ++index) {
    const Type *holder = holders[index];
    if (const auto *named = dyn_cast<Named>(holder)) {
      if (!seen.insert(named->origin).second)
        continue;
      for (const Func *method : named->object->methods)
        names.insert({method->name, homeOf(*method)});
    }
    if (const Interface *interface = methodsOfInterface(holder))
      for (const Method &method : interface->methods)
        names.insert({method.name, method.package});
    if (const auto *record = holder->as<Struct>())
      for (const Field &field : record->fields)
        if (field.embedded)
          holders.push_back(withoutPointer(field.type));
  }

  llvm::SmallVector<const Member *> methods;
  for (const auto &[name, package] : names) {
    const Lookup lookup = lookupFieldOrMethod(type, name, package);
    if (lookup.member != nullptr && lookup.member->kind != Member::Kind::Field && !lookup.needsAddress())
      methods.push_back(lookup.member);
  }
  llvm::sort(methods, [](const Member *a, const Member *b) {
    return precedes(a->name, a->package, b->name, b->package);
  });
  return methods;
}

const Method *missingMethod(const Type *type, const Interface &interface) {
  for (const Method &method : interface.methods) {
    const Lookup lookup = lookupFieldOrMethod(type, method.name, method.package);
    if (lookup.member == nullptr || lookup.member->kind == Member::Kind::Field || lookup.needsAddress() ||
        lookup.member->type != method.signature)
      return &method;
  }
  return nullptr;
}

const Type *incomparablePart(const Type *type, bool strictly) {
  llvm::SmallSetVector<const Type *, 8> parts;
  parts.insert(type);
  for (size_t index = 0; index < parts.size(); ++index) {
    const Type *part = parts[index];
    switch (part->underlyingKind()) {
    case Kind::Slice:
    case Kind::Map:
    case Kind::Signature:
    case Kind::UntypedNil: return part;
    case Kind::Array:
    case Kind::Struct:
      forEachPart(part->underlying(), [&](const Type *inner) { parts.insert(inner); });
      break;
    case Kind::Interface:
      if (strictly)
        return part;
      break;
    case Kind::TypeParam: {
      const Interface &bound = llvm::cast<TypeParam>(part)->bound();
      if (bound.needsComparable)
        break;
      if (!bound.restricted)
        return part;
      // What follows holds for all of the type set, where an interface inside a term would spoil it.
      if (!strictly && incomparablePart(part, true) != nullptr)
        return part;
      for (const Term &term : bound.terms)
        parts.insert(term.type);
      break;
    }
    default: break;
    }
  }
  return nullptr;
}

} // namespace lowgo::types
