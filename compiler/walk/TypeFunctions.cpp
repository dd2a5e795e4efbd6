// The functions that compare and hash the values of a type. Types that are plain bytes share them by size.
//
// They name no descriptor. They reach into imported types, whose parts lowering has not prepared.
#include "diagnostics/Crash.h"
#include "types/Members.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

using types::Kind;

namespace {

ir::Function *define(ir::Module &module, llvm::StringRef prefix, const Type *type,
                     const types::Signature *signature,
                     llvm::function_ref<Expr *(Builder &, Expr *, Expr *)> result) {
  const std::string symbol =
      prefix.str() + (ir::isRegularMemory(type) ? "M" + std::to_string(type->size()) : types::linkName(type));
  ir::Function *&function = module.typeFunctions[symbol];
  if (function != nullptr)
    return function;
  function = &module.newFunction(symbol, signature, ir::Linkage::Shared);
  const diagnostics::Activity activity("generating", function->symbol);
  function->isWrapper = true;
  module.defineAnonymously(*function);
  Builder build(module, function->body);
  build.assign(build.use(function->results[0]),
               result(build, build.use(function->parameters[0]), build.use(function->parameters[1])));
  return function;
}

ir::Function *hashFunctionFor(ir::Module &module, const Type *type);
Expr *hashInLine(Builder &build, Expr *place, Expr *seed);

Expr *hashPart(Builder &build, Expr *place, Expr *seed) {
  constexpr std::uint64_t maxInLineBytes = 128;
  if (place->type->size() <= maxInLineBytes || ir::isRegularMemory(place->type))
    return hashInLine(build, place, seed);
  return build.call(*hashFunctionFor(build.module, place->type), {build.addressOf(place), seed});
}

Expr *hashElements(Builder &build, Expr *array, Expr *seed) {
  Expr *hash = build.declare("hash", seed->type, seed);
  build.countTo(build.integer(array->type->as<types::Array>()->length), [&](Expr *index, ir::Label *) {
    build.assign(hash, hashPart(build, build.index(array, index, false), hash));
  });
  return hash;
}

/// Agrees with the runtime's typehash, which reflect uses.
Expr *hashInLine(Builder &build, Expr *place, Expr *seed) {
  const Type *type = place->type;
  if (ir::isRegularMemory(type))
    return build.call(rt::memhash, build.addressOf(place), seed, sizeOf(build, type));
  if (type->isString())
    return build.call(rt::memhash, build.field(place, ir::Data), seed, build.field(place, ir::Len));
  if (type->isFloat())
    return build.call(rt::floathash, build.addressOf(place), seed, sizeOf(build, type));
  if (type->isInterface())
    return build.call(rt::efacehash, dynamicTypeOf(build, place), build.field(place, ir::Held), seed);
  if (type->as<types::Array>() != nullptr)
    return hashElements(build, place, seed);
  for (size_t index = 0; index < ir::componentCount(type); ++index)
    if (ir::componentOf(type, index).name != "_")
      seed = build.temporary(hashPart(build, build.field(place, index), seed));
  return seed;
}

ir::Function *hashFunctionFor(ir::Module &module, const Type *type) {
  const Type *word = module.types.basic(Kind::Uintptr);
  const auto *signature = module.types.signatureOf({module.types.basic(Kind::UnsafePointer), word}, word);
  return define(module, "type:.hash.", type, signature, [&](Builder &build, Expr *key, Expr *seed) {
    return hashInLine(build, build.load(key, type), seed);
  });
}

} // namespace

ir::Function *equalFunctionFor(ir::Module &module, const Type *type) {
  const Type *pointer = module.types.basic(Kind::UnsafePointer);
  const auto *signature = module.types.signatureOf({pointer, pointer}, module.types.basic(Kind::Bool));
  return define(module, "type:.eq.", type, signature, [&](Builder &build, Expr *left, Expr *right) {
    if (ir::isRegularMemory(type))
      return build.intrinsic(ir::Intrinsic::memequal, build.boolType(), {left, right, sizeOf(build, type)});
    return equalInLine(build, build.load(left, type), build.load(right, type));
  });
}

void defineTypeFunctions(ir::Module &module) {
  for (auto &[type, code] : module.typeCode) {
    if (types::comparable(type))
      code.equal = equalFunctionFor(module, type);
    if (const auto *map = type->as<types::Map>())
      code.hashKey = hashFunctionFor(module, map->key);
  }
}

} // namespace lowgo::walk
