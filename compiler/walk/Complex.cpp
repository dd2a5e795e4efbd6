// Complex arithmetic, in terms of its parts.
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

Expr *convertComplex(Builder &build, Expr *value, const Type *type) {
  value = build.stable(value);
  const Type *part = ir::componentOf(type, ir::Real).type;
  return build.make(
      Op::Composite, type,
      {build.convert(build.field(value, ir::Real), part), build.convert(build.field(value, ir::Imag), part)});
}

Expr *multiply(Builder &build, Expr *left, Expr *right) {
  const auto product = [&](ir::Part ofLeft, ir::Part ofRight) {
    return build.binary(Op::Mul, build.field(left, ofLeft), build.field(right, ofRight));
  };
  return build.make(Op::Composite, left->type,
                    {build.binary(Op::Sub, product(ir::Real, ir::Real), product(ir::Imag, ir::Imag)),
                     build.binary(Op::Add, product(ir::Real, ir::Imag), product(ir::Imag, ir::Real))});
}

} // namespace

Expr *walkComplex(Builder &build, const Expr &operation) {
  if (operation.op == Op::Convert)
    return convertComplex(build, operation.operand(), operation.type);
  if (operation.op == Op::Mul || operation.op == Op::Div) {
    // As in gc, these work at double precision whatever the type.
    const Type *wide = build.basic(types::Kind::Complex128);
    Expr *left = build.temporary(convertComplex(build, operation.operand(0), wide));
    Expr *right = build.temporary(convertComplex(build, operation.operand(1), wide));
    Expr *result =
        operation.op == Op::Mul ? multiply(build, left, right) : build.call(rt::complex128div, left, right);
    return convertComplex(build, result, operation.type);
  }
  const Values operands =
      llvm::map_to_vector<2>(operation.operands, [&](Expr *value) { return build.stable(value); });
  const auto onPart = [&](ir::Part part) {
    const Values parts =
        llvm::map_to_vector<2>(operands, [&](Expr *value) { return build.field(value, part); });
    return build.make(operation.op, parts.front()->type, parts);
  };
  return build.make(Op::Composite, operation.type, {onPart(ir::Real), onPart(ir::Imag)});
}

} // namespace lowgo::walk
