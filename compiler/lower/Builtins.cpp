// The built-in functions, and those of package unsafe.
#include "lower/BodyLowerer.h"

namespace lowgo::lower {

using syntax::Builtin;
namespace {

/// unsafe.Add(nil, address) is a common way to make a pointer of an integer, but to LLVM an offset from nil
/// points nowhere.
Expr *addToPointer(ir::Builder &build, Expr *pointer, Expr *bytes) {
  pointer = build.stable(pointer);
  bytes = build.stable(bytes);
  Expr *sum = build.declare("sum", pointer->type, build.make(Op::Offset, pointer->type, {pointer, bytes}));
  build.ifThen(build.unlikely(build.isZero(pointer)),
               [&] { build.assign(sum, build.convert(bytes, pointer->type)); });
  return sum;
}

/// unsafe.Slice and unsafe.String.
Expr *viewMemory(ir::Builder &build, Expr *data, Expr *length, const Type *type) {
  data = build.stable(build.convert(data, build.rawPointer()));
  length = build.stable(build.convert(length, build.intType()));
  if (type->isString()) {
    build.run(rt::unsafestring, data, length);
    return build.make(Op::Composite, type, {data, length});
  }
  build.run(rt::unsafeslice, data, length, build.integer(ir::elementOf(type)->size()));
  return build.make(Op::Composite, type, {data, length, length});
}

} // namespace

Expr *BodyLowerer::lowerBuiltin(const syntax::CallExpr &call, Builtin builtin) {
  // These do not take values.
  switch (builtin) {
  case Builtin::Make: return build.inOrder(lowerMake(call));
  case Builtin::New: return build.inOrder(lowerNew(call));
  case Builtin::Alignof:
  case Builtin::Offsetof:
  case Builtin::Sizeof: return lowerLayoutQuery(call, builtin);
  default: break;
  }

  const Type *type = typeOf(call);
  const Values arguments = lowerValues(call.args, [&](size_t index) {
    return builtin == Builtin::Append && index > 0 && !call.hasDots ? ir::elementOf(type) : nullptr;
  });
  Expr *first = arguments.empty() ? nullptr : arguments.front();
  if (first != nullptr && first->type->as<types::Map>() != nullptr && builtin != Builtin::Len)
    package.needDescriptor(first->type->underlying());
  switch (builtin) {
  case Builtin::Append: return lowerAppend(call, arguments);
  case Builtin::Cap: return lengthOf(first, ir::Cap);
  case Builtin::Len: return lengthOf(first, ir::Len);
  case Builtin::Clear: return build.make(Op::Clear, type, first);
  case Builtin::Close: return build.make(Op::Close, type, first);
  case Builtin::Complex: return build.inOrder(build.make(Op::Composite, type, arguments));
  case Builtin::Real: return build.inOrder(build.field(first, ir::Real));
  case Builtin::Imag: return build.inOrder(build.field(first, ir::Imag));
  case Builtin::Copy: return build.make(Op::Copy, type, arguments);
  case Builtin::Delete:
    return build.make(Op::Delete, type,
                      {first, assignable(arguments[1], first->type->as<types::Map>()->key)});
  case Builtin::Max: return extremum(Op::Max, arguments, type);
  case Builtin::Min: return extremum(Op::Min, arguments, type);
  case Builtin::Panic: return build.make(Op::Panic, type, assignable(first, build.types.any()));
  case Builtin::Print: return build.numbered(Op::Print, type, 0, arguments);
  case Builtin::Println: return build.numbered(Op::Print, type, 1, arguments);
  case Builtin::Recover: return build.make(Op::Recover, type, recoverClaim());
  case Builtin::Add:
    return build.whenUsed(type, [this, first, bytes = arguments[1], type] {
      return addToPointer(build, assignable(first, type), build.convert(bytes, build.intType()));
    });
  case Builtin::Slice:
  case Builtin::String:
    return build.whenUsed(
        type, [this, first, length = arguments[1], type] { return viewMemory(build, first, length, type); });
  case Builtin::SliceData:
  case Builtin::StringData: return build.convert(build.field(first, ir::Data), type);
  default: llvm_unreachable("every builtin is lowered");
  }
}

Expr *BodyLowerer::lowerMake(const syntax::CallExpr &call) {
  const Type *type = typeOf(call);
  Values sizes;
  for (const syntax::Expr *size : call.args.drop_front())
    sizes.push_back(build.convert(lowerInteger(*size), build.intType()));
  if (sizes.empty())
    sizes.push_back(build.integer(0));
  if (type->as<types::Map>() == nullptr)
    return build.make(type->as<types::Chan>() != nullptr ? Op::MakeChan : Op::MakeSlice, type, sizes);
  package.needDescriptor(type->underlying());
  return build.make(Op::MakeMap, type, sizes);
}

Expr *BodyLowerer::lowerNew(const syntax::CallExpr &call) {
  const syntax::Expr &operand = *call.args.front();
  const Type *type = ir::elementOf(typeOf(call));
  return allocate(type, operand.role == syntax::Role::Type ? nullptr : assignable(lowerExpr(operand), type));
}

/// These are constants unless they depend on a type parameter.
Expr *BodyLowerer::lowerLayoutQuery(const syntax::CallExpr &call, Builtin builtin) {
  const syntax::Expr &operand = *syntax::unparen(call.args.front());
  if (builtin != Builtin::Offsetof)
    return build.integer(builtin == Builtin::Sizeof ? typeOf(operand)->size() : typeOf(operand)->align(),
                         typeOf(call));

  const auto &selector = llvm::cast<syntax::SelectorExpr>(operand);
  const Type *holder = typeOf(*selector.operand);
  if (holder->as<types::Pointer>() != nullptr)
    holder = ir::elementOf(holder);
  std::uint64_t offset = 0;
  for (const unsigned index : selector.member->path) {
    const ir::Component embedded = ir::componentOf(holder, index);
    offset += embedded.offset;
    holder = embedded.type;
  }
  return build.integer(offset + ir::componentOf(holder, selector.member->index).offset, typeOf(call));
}

Expr *BodyLowerer::lowerAppend(const syntax::CallExpr &call, Values arguments) {
  const Type *type = typeOf(call);
  arguments.front() = assignable(arguments.front(), type);
  if (call.hasDots) {
    if (arguments.back()->type->isUntyped())
      arguments.back() = build.zero(type);
    return build.make(Op::AppendSlice, type, arguments);
  }
  for (Expr *&value : llvm::drop_begin(arguments))
    value = assignable(value, ir::elementOf(type));
  return arguments.size() == 1 ? order::early(build, arguments.front())
                               : build.make(Op::Append, type, arguments);
}

Expr *BodyLowerer::lengthOf(Expr *value, ir::Part part) {
  const Type *type = value->type->as<types::Pointer>() != nullptr ? ir::elementOf(value->type) : value->type;
  if (const auto *array = type->as<types::Array>()) {
    build.evaluate(value);
    return build.integer(array->length);
  }
  if (type->as<types::Map>() != nullptr || type->as<types::Chan>() != nullptr)
    return build.inOrder(build.make(part == ir::Len ? Op::Length : Op::Capacity, build.intType(), value));
  return build.inOrder(build.field(value, part));
}

Expr *BodyLowerer::extremum(Op op, ir::Exprs values, const Type *type) {
  Expr *result = assignable(values.front(), type);
  for (Expr *value : values.drop_front())
    result = build.binary(op, result, assignable(value, type));
  return build.inOrder(result);
}

} // namespace lowgo::lower
