// What the checker knows of an expression that it has evaluated.
#pragma once

#include "check/Vocabulary.h"

namespace lowgo::check {

enum class Mode : uint8_t {
  Invalid, ///< An error has been reported.
  NoValue,
  Builtin,
  Type,
  Constant,
  Variable, ///< Addressable.
  MapIndex, ///< Assignable but not addressable, and may give a second value.
  CommaOk,  ///< An assertion or receive, which may give a second value.
  Value,
};

struct Operand {
  Mode mode = Mode::Invalid;
  TypeRef type = nullptr; ///< May be null if the mode is Invalid or Builtin.
  Constant value;
  Expr *expr = nullptr;
  /// The generic function that it is, while type arguments are missing. Those given are in `expr`.
  const Func *generic = nullptr;
  syntax::Builtin builtin = syntax::Builtin::None;

  [[nodiscard]] bool isValid() const { return mode != Mode::Invalid; }
  [[nodiscard]] bool isConstant() const { return mode == Mode::Constant; }
  [[nodiscard]] bool isNil() const {
    return isValid() && type != nullptr && type->kind() == Kind::UntypedNil;
  }
};

using Operands = llvm::SmallVector<Operand, 4>;

/// Such as `x (variable of type int)`.
std::string describe(const Operand &x, const Wording &wording);

/// Where an error is reported: a position, or the start of a node or operand.
struct Place {
  // NOLINTBEGIN(google-explicit-constructor): the conversions are its purpose.
  Place(Pos pos) : pos(pos) {}
  Place(const Node *node) : pos(startOf(*node)) {}
  Place(const Operand &x) : pos(startOf(*x.expr)) {}
  // NOLINTEND(google-explicit-constructor)

  Pos pos;
};

/// Where a value is going, for messages: "assignment", or "argument to" and the callee.
struct Use {
  const char *words;
  const Expr *subject = nullptr;
};

std::string describe(const Use &use, const Wording &wording);

/// Whether an error has been reported for the type or a part of it.
bool isBroken(TypeRef type);

} // namespace lowgo::check
