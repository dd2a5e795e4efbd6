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

void callOneOf(Builder &build, llvm::ArrayRef<ir::Function *> callees, Expr *code, ir::Exprs arguments,
               ir::Exprs results, Expr &otherwise) {
  const Action action = results.empty() ? Action::Evaluate : Action::Assign;
  if (callees.empty()) {
    build.emit(action, &otherwise, results);
    return;
  }
  build.ifThen(
      build.compare(Op::Equal, code, build.code(*callees.front())),
      [&] { build.emit(action, build.call(*callees.front(), arguments), results); },
      [&] { callOneOf(build, callees.drop_front(), code, arguments, results, otherwise); });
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

Values walkCallMethod(Builder &build, Expr &call) {
  const auto callees = build.module.likelyCallees.lookup({call.operand()->type, call.integer});
  if (callees.empty())
    return {&call};
  for (Expr *&operand : call.operands)
    operand = build.stable(operand);
  Values arguments(call.operands);
  arguments.front() = build.field(call.operand(), ir::Held);
  Expr *code =
      build.temporary(build.numbered(Op::MethodCode, build.rawPointer(), call.integer, call.operand()));
  const Values results = llvm::map_to_vector<2>(callees.front()->signature->results,
                                                [&](const Type *type) { return build.reserve("t", type); });
  callOneOf(build, callees, code, arguments, results, call);
  return results;
}

Expr *walkReinterface(Builder &build, const Expr &conversion) {
  Expr *interface = build.stable(conversion.operand());
  Expr *tab = dynamicTypeOf(build, interface);
  if (!ir::isEmptyInterface(conversion.type))
    tab = build.call(rt::getitab, build.descriptor(conversion.type), tab);
  return build.make(Op::Composite, conversion.type, {tab, build.field(interface, ir::Held)});
}

} // namespace lowgo::walk
