// Whether a message says byte or uint8, and rune or int32.
//
// Each pair is one type, so the type cannot tell. Instead a statement or declaration gathers the spellings of
// all that it mentions, and hands them on to what it declares. A message uses an alias if only that was
// gathered.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

/// A declared type hides its own until a value of it is used, or they would spread to nearly everything.
Spellings shownBy(const Object &object) {
  return isa<TypeName>(object) && llvm::isa_and_present<Named>(object.type) ? 0 : object.spellings;
}

} // namespace

Wording Checker::wording() const {
  return {.homePackage = package.path,
          .saysByte = (env.spellings & (SpeltByte | SpeltUint8)) == SpeltByte,
          .saysRune = (env.spellings & (SpeltRune | SpeltInt32)) == SpeltRune};
}

void Checker::noteSpellings(const Object &object) { env.spellings |= shownBy(object); }

void Checker::noteSpellingsOfValue(TypeRef type) {
  if (const auto *named = dyn_cast<Named>(withoutPointer(type)))
    env.spellings |= named->object->spellings;
}

Spellings spellingsIn(const Expr &type) {
  Spellings spellings = 0;
  walk(type, [&](const Node &node) {
    if (const auto *name = dyn_cast<Name>(&node); name != nullptr && name->object != nullptr)
      spellings |= shownBy(*name->object);
    return true;
  });
  return spellings;
}

} // namespace lowgo::check
