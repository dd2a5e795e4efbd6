// The functions that compare and hash the values of a type. Types that are plain bytes share them by size.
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
  function->isWrapper = true;
  module.defineAnonymously(*function);
  Builder build(module, function->body);
  build.assign(build.use(function->results[0]),
               result(build, build.use(function->parameters[0]), build.use(function->parameters[1])));
  return function;
}

/// Agrees with the runtime's typehash, which reflect uses.
Expr *hashInLine(Builder &build, Expr *place, Expr *seed) {
  constexpr std::uint64_t maxInLineBytes = 128;
  const Type *type = place->type;
  if (ir::isRegularMemory(type))
    return build.call(rt::memhash, build.addressOf(place), seed, sizeOf(build, type));
  if (type->isString())
    return build.call(rt::memhash, build.field(place, ir::Data), seed, build.field(place, ir::Len));
  if (type->as<types::Struct>() == nullptr || type->size() > maxInLineBytes)
    return build.call(rt::typehash, build.descriptor(type), build.addressOf(place), seed);
  for (size_t index = 0; index < ir::componentCount(type); ++index)
    if (ir::componentOf(type, index).name != "_")
      seed = build.temporary(hashInLine(build, build.field(place, index), seed));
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
