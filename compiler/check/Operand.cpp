// Operands in messages.
#include "check/Operand.h"

namespace lowgo::check {

std::string describe(const Operand &x, const Wording &wording) {
  std::string text = toText(*x.expr);
  switch (x.mode) {
  case Mode::Invalid: return text;
  case Mode::NoValue: return text + " (no value)";
  case Mode::Builtin: return text + " (built-in)";
  case Mode::Type: return text + " (type)";
  default: break;
  }
  if (x.isNil())
    return text;
  std::string what = x.mode == Mode::Variable   ? "variable"
                     : x.mode == Mode::MapIndex ? "map element"
                                                : "value";
  if (x.isConstant())
    what = x.value.toText() == text ? "constant" : "constant " + x.value.toText();
  const std::string type = describe(x.type, wording);
  if (x.type->isUntyped())
    return text + " (" + type + " " + what + ")";
  text += " (" + what + " of type " + type;
  if (const auto *param = dyn_cast<TypeParam>(x.type); param != nullptr && param->constraint != nullptr)
    text += " constrained by " + describe(param->constraint, wording);
  return text + ")";
}

std::string describe(const Use &use, const Wording & /*wording*/) {
  return use.subject != nullptr ? use.words + (" " + toText(*use.subject)) : use.words;
}

bool isBroken(TypeRef type) {
  const auto *named = dyn_cast<Named>(type);
  return type->hasInvalid() || (named != nullptr && named->origin->isComplete() &&
                                named->origin->underlyingKind() == Kind::Invalid);
}

} // namespace lowgo::check
