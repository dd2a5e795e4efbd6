// When an operand is read, relative to the calls and receives in its statement.
//
// The specification orders only those among themselves. For the rest, programs have come to rely on gc, so
// its choices are recorded here. docs/language.md lists them, and tools/order.py compares them with gc.
//
// An expression is late unless a rule says otherwise: it is evaluated after all the calls of its statement,
// so `x + f()` reads x after f. An early one is evaluated at its place among the calls, with all inside it.
//
// Always early are `&&`, `||`, slicing, and the built-in functions other than those of unsafe. The functions
// below decide what depends on an operand's form or type. They need no reason but that gc does so, mostly
// because it hands the operand's address to its runtime.
#pragma once

#include "ir/Builder.h"
#include "syntax/Tree.h"

namespace lowgo::lower::order {

/// Built-in functions count, unless their result is a constant. Conversions do not.
bool hasCallOrReceive(const syntax::Expr &expr);

/// Makes `value` early.
ir::Expr *early(ir::Builder &build, ir::Expr *value);
inline ir::Expr *earlyIf(bool isEarly, ir::Builder &build, ir::Expr *value) {
  return isEarly ? early(build, value) : value;
}

/// An expression as it was written and as it was lowered.
struct Operand {
  const syntax::Expr &source;
  const ir::Expr &value;
};

/// Of a slice expression.
bool isEarlyBound(const syntax::Expr &bound);
/// A func value, or the interface whose method is called.
bool isEarlyCallee(Operand callee);
/// Of a method value.
bool isEarlyReceiver(const syntax::SelectorExpr &selector);
/// A conversion from or to a string.
bool isEarlyTranscoding(const types::Type *to);
bool isEarlyAssertion(const syntax::AssertExpr &assertion, const types::Type *asserted);
/// An operand that is about to be converted to `type`.
bool isEarlyInConversion(Operand operand, const types::Type *type);
/// An operand of a comparison that is made in the type `common`. Its place is after the calls of both sides.
bool isEarlyInComparison(Operand operand, const types::Type *common);
/// A key that has been converted to the map's key type.
bool isEarlyKey(Operand key, const types::Map &map);
/// A value of a type parameter is converted even where its instance has the map's own interface type.
bool isConvertedGenericKey(const syntax::IndexExpr &index);
/// The whole of `m[key]`, unless it is assigned to.
bool isEarlyLookup(const ir::Expr &key);

/// Whether `target = call` is `m[k] = append(m[k], ...)`, with a call among the values.
bool appendsToElement(const syntax::IndexExpr &target, const syntax::CallExpr &call);
/// The map and the key of such an assignment. The element itself stays late.
bool isEarlyMapInAppend(const syntax::Expr &map);
bool isEarlyKeyInAppend(Operand key, const types::Map &map);

/// Whether an entry of a map literal with such a key and value is stored before all others.
bool isConstantEntry(const ir::Expr &part);

/// The literal that `initializer` is, under any `&` and conversions. At package level its elements are early,
/// as are those of the literals that they are in turn.
const syntax::CompositeLit *literalOf(const syntax::Expr &initializer);

} // namespace lowgo::lower::order
