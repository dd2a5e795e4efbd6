// Equality of values that are more than one scalar, and the functions that descriptors carry for maps.
#include "ir/Traverse.h"
#include "types/Members.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

using types::Kind;

namespace {

/// Up to this size a value is copied and compared part by part, which keeps it in registers.
constexpr std::uint64_t smallBytes = 32;
/// Above this size, equality that is more than comparing bytes is a call.
constexpr std::uint64_t maxInLineBytes = 128;

/// `value` in a form whose parts can be read many times.
Expr *settle(Builder &build, Expr *value) {
  if (value->type->size() > smallBytes && ir::isPlace(*value))
    return build.deref(build.temporary(build.addressOf(value)), /*checked=*/false);
  return value->op == Op::String ? value : build.temporary(value);
}

Expr *equalBytes(Builder &build, Expr *left, Expr *right, Expr *size) {
  return build.intrinsic(ir::Intrinsic::memequal, build.boolType(), {left, right, size});
}

Expr *equalStrings(Builder &build, Expr *left, Expr *right) {
  Expr *length = build.field(left->op == Op::String ? left : right, ir::Len);
  return build.binary(Op::AndAlso,
                      build.compare(Op::Equal, build.field(left, ir::Len), build.field(right, ir::Len)),
                      equalBytes(build, build.field(left, ir::Data), build.field(right, ir::Data), length));
}

Expr *equalInterfaces(Builder &build, Expr *left, Expr *right) {
  Expr *type = build.stable(dynamicTypeOf(build, left));
  return build.binary(
      Op::AndAlso, build.compare(Op::Equal, type, dynamicTypeOf(build, right)),
      build.call(rt::efaceeq, type, build.field(left, ir::Held), build.field(right, ir::Held)));
}

/// Stops at the first difference, since a later part may panic. If none can, the cheap tests come first.
Expr *equalComponents(Builder &build, Expr *left, Expr *right) {
  Expr *result = nullptr;
  const auto require = [&](Expr *leftPart, Expr *rightPart) {
    const auto equal = [&] { return walkEqual(build, leftPart, rightPart); };
    result = result == nullptr ? equal() : build.shortCircuit(Op::AndAlso, result, equal);
  };
  const bool mayPanic = ir::hasPart(left->type, [](const Type *part) { return part->isInterface(); });
  llvm::SmallVector<std::pair<Expr *, Expr *>> costly;
  for (size_t index = 0; index < ir::componentCount(left->type); ++index) {
    if (ir::componentOf(left->type, index).name == "_")
      continue;
    Expr *leftPart = build.field(left, index);
    Expr *rightPart = build.field(right, index);
    if (mayPanic || ir::isScalar(leftPart->type)) {
      require(leftPart, rightPart);
      continue;
    }
    if (leftPart->type->isString())
      require(build.field(leftPart, ir::Len), build.field(rightPart, ir::Len));
    costly.emplace_back(leftPart, rightPart);
  }
  for (const auto &[leftPart, rightPart] : costly)
    require(leftPart, rightPart);
  return result != nullptr ? result : build.boolean(true);
}

Expr *equalElements(Builder &build, Expr *left, Expr *right) {
  Expr *result = build.declare("equal", build.boolType(), build.boolean(true));
  build.countTo(build.integer(left->type->as<types::Array>()->length), [&](Expr *index, ir::Label *loop) {
    build.assign(result, walkEqual(build, build.index(left, index, false), build.index(right, index, false)));
    build.breakUnless(result, loop);
  });
  return result;
}

Expr *equalInLine(Builder &build, Expr *left, Expr *right) {
  const Type *type = left->type;
  if (ir::isScalar(type))
    return build.compare(Op::Equal, left, right);
  left = settle(build, left);
  right = settle(build, right);
  const bool isArray = type->as<types::Array>() != nullptr;
  if (ir::isRegularMemory(type) && (isArray || type->size() > smallBytes))
    return equalBytes(build, build.addressOf(left), build.addressOf(right), sizeOf(build, type));
  if (type->isString())
    return equalStrings(build, left, right);
  if (type->isInterface())
    return equalInterfaces(build, left, right);
  return isArray ? equalElements(build, left, right) : equalComponents(build, left, right);
}

class TypeFunctions {
public:
  explicit TypeFunctions(ir::Module &module) : module(module) {}

  ir::Function *equalFor(const Type *type) {
    const Type *pointer = module.types.basic(Kind::UnsafePointer);
    const auto *signature = module.types.signatureOf({pointer, pointer}, module.types.basic(Kind::Bool));
    return define("type:.eq.", type, signature, [&](Builder &build, Expr *left, Expr *right) {
      if (ir::isRegularMemory(type))
        return equalBytes(build, left, right, sizeOf(build, type));
      return equalInLine(build, build.load(left, type), build.load(right, type));
    });
  }

  /// Agrees with the runtime's typehash, which reflect uses.
  ir::Function *hashFor(const Type *type) {
    const Type *word = module.types.basic(Kind::Uintptr);
    const auto *signature = module.types.signatureOf({module.types.basic(Kind::UnsafePointer), word}, word);
    return define("type:.hash.", type, signature, [&](Builder &build, Expr *key, Expr *seed) {
      if (ir::isRegularMemory(type))
        return build.call(rt::memhash, key, seed, sizeOf(build, type));
      if (!type->isString())
        return build.call(rt::typehash, build.descriptor(type), key, seed);
      Expr *text = build.load(key, type);
      return build.call(rt::memhash, build.field(text, ir::Data), seed, build.field(text, ir::Len));
    });
  }

private:
  ir::Function *define(llvm::StringRef prefix, const Type *type, const types::Signature *signature,
                       llvm::function_ref<Expr *(Builder &, Expr *, Expr *)> result) {
    const std::string symbol = prefix.str() + (ir::isRegularMemory(type) ? "M" + std::to_string(type->size())
                                                                         : types::linkName(type));
    ir::Function *&function = module.typeFunctions[symbol];
    if (function != nullptr)
      return function;
    function = &module.newFunction(symbol, signature, ir::Linkage::Shared);
    function->isWrapper = true;
    module.defineAnonymously(*function);
    Builder build(module, function->body);
    build.assign(build.use(function->results[0]),
                 result(build, build.use(function->parameters[0]), build.use(function->parameters[1])));
    return function;
  }

  ir::Module &module;
};

} // namespace

Expr *walkEqual(Builder &build, Expr *left, Expr *right) {
  const Type *type = left->type;
  if (type->size() <= maxInLineBytes || ir::isRegularMemory(type))
    return equalInLine(build, left, right);
  return build.call(*TypeFunctions(build.module).equalFor(type),
                    {build.addressOf(settle(build, left)), build.addressOf(settle(build, right))});
}

void defineTypeFunctions(ir::Module &module) {
  TypeFunctions functions(module);
  for (auto &[type, code] : module.typeCode) {
    if (types::comparable(type))
      code.equal = functions.equalFor(type);
    if (const auto *map = type->as<types::Map>())
      code.hashKey = functions.hashFor(map->key);
  }
}

} // namespace lowgo::walk
