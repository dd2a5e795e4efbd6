// Values into and out of interfaces.
#include "abi/Descriptors.h"
#include "ir/Traverse.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// The same word as another type.
Expr *reinterpret(Builder &build, Expr *value, const Type *type) {
  if (ir::isScalar(value->type) && ir::isScalar(type))
    return build.convert(value, type);
  return build.load(addressOfCopy(build, value), type);
}

Expr *dataWordFor(Builder &build, Expr *value, bool escapes) {
  const Type *type = value->type;
  if (ir::isDirectInInterface(type))
    return reinterpret(build, value, build.rawPointer());
  if (ir::isConstantData(*value))
    return build.addressOf(build.use(build.module.newData(type, value, /*isReadOnly=*/true)));
  if (escapes && (type->isInteger() || type->isBoolean())) {
    const Type *word = build.basic(types::Kind::Uint64);
    // One byte is zero-extended, so that it never needs an allocation.
    Expr *bits = type->size() == 1 ? build.convert(value, build.basic(types::Kind::Uint8)) : value;
    return build.call(rt::convT64, build.convert(bits, word));
  }
  return allocate(build, type, value, escapes);
}

} // namespace

Expr *walkBox(Builder &build, const Expr &box) {
  Expr *data = dataWordFor(build, box.operand(), static_cast<bool>(box.escape));
  return build.make(Op::Composite, box.type, {build.tab(box.operand()->type, box.type), data});
}

Expr *walkUnbox(Builder &build, const Expr &unbox) {
  Expr *data = build.field(unbox.operand(), ir::Held);
  return ir::isDirectInInterface(unbox.type) ? reinterpret(build, data, unbox.type)
                                             : build.load(data, unbox.type);
}

Expr *dynamicTypeOf(Builder &build, Expr *interface) {
  Expr *tab = build.field(interface, ir::Tab);
  if (ir::isEmptyInterface(interface->type))
    return tab;
  Expr *type = build.declare("type", build.rawPointer(), tab);
  build.ifThen(build.isNonZero(type), [&] {
    Expr *slot = build.make(Op::Offset, build.rawPointer(), {type, build.integer(offsetof(abi::Itab, type))});
    build.assign(type, build.load(slot, build.rawPointer()));
  });
  return type;
}

Expr *walkReinterface(Builder &build, const Expr &conversion) {
  Expr *interface = build.stable(conversion.operand());
  Expr *tab = dynamicTypeOf(build, interface);
  if (!ir::isEmptyInterface(conversion.type))
    tab = build.call(rt::getitab, build.descriptor(conversion.type), tab);
  return build.make(Op::Composite, conversion.type, {tab, build.field(interface, ir::Held)});
}

} // namespace lowgo::walk
