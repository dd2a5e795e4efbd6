// Memory for variables, literals and closures, on the heap or in the frame as escape analysis chose.
#include "walk/Rewrites.h"

namespace lowgo::walk {

Expr *sizeOf(Builder &build, const Type *type) { return build.integer(type->size()); }

Expr *allocate(Builder &build, const Type *type, Expr *value, bool onHeap) {
  if (!onHeap)
    return build.addressOf(build.declare("object", type, value));
  if (type->size() == 0) {
    if (value != nullptr)
      build.evaluate(value);
    return build.addressOf(build.use(build.module.newData(type, nullptr, /*isReadOnly=*/true)));
  }
  Expr *memory = build.call(rt::newobject, sizeOf(build, type), build.boolean(type->hasPointers()));
  Expr *pointer = build.temporary(build.convert(memory, build.types.pointerTo(type)));
  if (value != nullptr && value->op != Op::Zero)
    build.emit(Action::Initialize, value, build.deref(pointer, /*checked=*/false));
  return pointer;
}

Expr *addressOfCopy(Builder &build, Expr *value) { return build.addressOf(build.temporary(value)); }

bool leadsToOtherObjects(const Type *type) {
  return ir::hasPart(type, [](const Type *part) { return part->hasPointers() && !part->isString(); });
}

const Type *closureType(Builder &build, const ir::Function &function) {
  llvm::SmallVector<types::Field> fields{{"code", build.rawPointer()}};
  for (const ir::Variable *capture : function.captures)
    fields.push_back(
        {capture->name, capture->byReference ? build.types.pointerTo(capture->type) : capture->type});
  return build.runtimeStruct("closure", fields);
}

Expr *closureContents(Builder &build, const Expr &closure) {
  Values parts{build.code(*closure.function)};
  llvm::append_range(parts, closure.operands);
  return build.make(Op::Composite, closureType(build, *closure.function), parts);
}

} // namespace lowgo::walk
