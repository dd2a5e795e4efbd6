// Concatenation, conversion and ordering of strings.
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// Room in the frame for a short result that does not escape, or else nil.
Expr *bufferFor(Builder &build, const Expr &operation) {
  if (operation.escape)
    return build.null();
  const Type *array = build.types.arrayOf(ir::elementOf(operation.type), abi::stackBufferElements);
  return build.addressOf(build.reserve("buffer", array));
}

Expr *stringToSlice(Builder &build, const Expr &conversion, Expr *text) {
  Expr *buffer = bufferFor(build, conversion);
  const bool toBytes = ir::elementOf(conversion.type)->size() == 1;
  Expr *length = toBytes ? build.field(text, ir::Len) : build.temporary(build.call(rt::countrunes, text));
  const Values backing = build.temporaries(toBytes ? build.call(rt::stringtoslicebyte, buffer, text)
                                                   : build.call(rt::stringtoslicerune, buffer, text, length),
                                           {"data", "capacity"});
  return build.make(Op::Composite, conversion.type, {backing[0], length, backing[1]});
}

} // namespace

Expr *walkConcat(Builder &build, const Expr &concat) {
  Expr *buffer = bufferFor(build, concat);
  if (concat.operands.size() == 2)
    return build.convert(build.call(rt::concatstring2, buffer, concat.operand(0), concat.operand(1)),
                         concat.type);
  Values parts;
  for (Expr *part : concat.operands)
    parts.push_back(build.numbered(Op::Element, concat.type, parts.size(), part));
  Expr *array = build.make(Op::Composite, build.types.arrayOf(concat.type, parts.size()), parts);
  return build.convert(
      build.call(rt::concatstrings, buffer, addressOfCopy(build, array), build.integer(parts.size())),
      concat.type);
}

Expr *walkTranscode(Builder &build, const Expr &conversion) {
  Expr *source = build.stable(conversion.operand());
  if (source->type->isString())
    return stringToSlice(build, conversion, source);
  Expr *buffer = bufferFor(build, conversion);
  if (source->type->isInteger())
    return build.convert(build.call(rt::intstring, buffer, build.convert(source, build.intType())),
                         conversion.type);
  const auto &entry =
      ir::elementOf(source->type)->size() == 1 ? rt::slicebytetostring : rt::slicerunetostring;
  return build.convert(build.call(entry, buffer, build.field(source, ir::Data), build.field(source, ir::Len)),
                       conversion.type);
}

Expr *walkStringOrder(Builder &build, const Expr &operation) {
  const auto ordered = [&](Op op, Expr *left, Expr *right) {
    return build.compare(op, build.call(rt::cmpstring, left, right), build.integer(0));
  };
  if (operation.op != Op::Min && operation.op != Op::Max)
    return ordered(operation.op, operation.operand(0), operation.operand(1));
  Expr *best = build.declare("t", operation.type, operation.operand(0));
  Expr *other = build.stable(operation.operand(1));
  build.ifThen(ordered(operation.op == Op::Min ? Op::Less : Op::Greater, other, best),
               [&] { build.assign(best, other); });
  return best;
}

} // namespace lowgo::walk
