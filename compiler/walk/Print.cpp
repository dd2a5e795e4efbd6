// The built-in print and println.
#include "walk/Rewrites.h"

namespace lowgo::walk {

using types::Kind;

namespace {

void printValue(Builder &build, Expr *value);

/// Prints the components of `value` that the digits in `format` name, with the other characters between them.
void printComponents(Builder &build, Expr *value, llvm::StringRef format) {
  for (const char &letter : format)
    printValue(build, letter >= '0' && letter <= '2' ? build.field(value, letter - '0')
                                                     : build.string({&letter, 1}));
}

void printValue(Builder &build, Expr *value) {
  const Type *type = value->type;
  const auto part = [&](ir::Part which) { return build.field(value, which); };
  switch (type->underlyingKind()) {
  case Kind::Bool: build.run(rt::printbool, value); break;
  case Kind::Float32: build.run(rt::printfloat32, value); break;
  case Kind::Float64: build.run(rt::printfloat64, value); break;
  case Kind::Complex64: build.run(rt::printcomplex64, part(ir::Real), part(ir::Imag)); break;
  case Kind::Complex128: build.run(rt::printcomplex128, part(ir::Real), part(ir::Imag)); break;
  case Kind::String: build.run(rt::printstring, value); break;
  case Kind::Slice: printComponents(build, value, "[1/2]0"); break;
  case Kind::Interface: printComponents(build, value, "(0,1)"); break;
  default:
    if (type->isUnsigned())
      build.run(rt::printuint, build.convert(value, build.basic(Kind::Uint64)));
    else if (type->isInteger())
      build.run(rt::printint, build.convert(value, build.intType()));
    else
      build.run(rt::printpointer, value);
  }
}

} // namespace

void walkPrint(Builder &build, const Expr &print) {
  const bool isLine = print.integer != 0;
  // Nothing may panic while the lock is held.
  const Values values =
      llvm::map_to_vector<2>(print.operands, [&](Expr *value) { return build.stable(value); });
  build.run(rt::printlock);
  for (const auto [index, value] : llvm::enumerate(values)) {
    if (isLine && index > 0)
      printValue(build, build.string(" "));
    printValue(build, value);
  }
  if (isLine)
    printValue(build, build.string("\n"));
  build.run(rt::printunlock);
}

} // namespace lowgo::walk
