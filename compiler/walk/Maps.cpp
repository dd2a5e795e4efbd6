// Map operations, as calls into internal/runtime/maps.
#include "abi/Descriptors.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

using types::Kind;

namespace {

Expr *descriptorOf(Builder &build, const Expr &map) { return build.descriptor(map.type->underlying()); }

/// Calls the variant of an operation that suits the map's key.
template <class General, class Fast32, class Fast64, class FastString>
Expr *callForKey(Builder &build, const Expr &operation, const General &general, const Fast32 &fast32,
                 const Fast64 &fast64, const FastString &fastString) {
  Expr *map = operation.operand(0);
  Expr *key = operation.operand(1);
  Expr *type = descriptorOf(build, *map);
  if (ir::elementOf(map->type)->size() <= abi::mapMaxInlineBytes) {
    const auto bits = [&](Kind kind) {
      return ir::isScalar(key->type) ? build.convert(key, build.basic(kind))
                                     : build.load(addressOfCopy(build, key), build.basic(kind));
    };
    if (key->type->isString())
      return build.call(fastString, type, map, key);
    if (ir::isRegularMemory(key->type) && key->type->size() == sizeof(std::uint64_t))
      return build.call(fast64, type, map, bits(Kind::Uint64));
    if (ir::isRegularMemory(key->type) && key->type->size() == sizeof(std::uint32_t))
      return build.call(fast32, type, map, bits(Kind::Uint32));
  }
  return build.call(general, type, map, addressOfCopy(build, key));
}

/// A maps.Map in the frame, with its first group too if the map starts small.
Expr *storageInFrame(Builder &build, const types::Map &map, const Expr &hint) {
  Expr *header =
      build.declare("map", build.types.arrayOf(build.rawPointer(), abi::mapHeaderBytes / sizeof(void *)));
  if (hint.op == Op::Integer && hint.integer <= abi::mapGroupSlots && !leadsToOtherObjects(ir::groupOf(map)))
    build.assign(build.index(header, build.integer(abi::mapDirectoryWord)),
                 build.addressOf(build.declare("group", ir::groupOf(map))));
  return build.addressOf(header);
}

} // namespace

Expr *walkMakeMap(Builder &build, const Expr &make) {
  Expr *hint = make.operand();
  Expr *storage = make.escape ? build.null() : storageInFrame(build, *make.type->as<types::Map>(), *hint);
  return build.convert(build.call(rt::makemap, descriptorOf(build, make), hint, storage), make.type);
}

Expr *lengthOfMap(Builder &build, Expr *map) {
  map = build.stable(map);
  Expr *length = build.declare("length", build.intType());
  build.ifThen(build.isNonZero(map), [&] { build.assign(length, build.load(map, build.intType())); });
  return length;
}

Values walkMapLookup(Builder &build, const Expr &lookup) {
  const Type *type = ir::elementOf(lookup.operand()->type);
  const Values slot = build.temporaries(callForKey(build, lookup, rt::mapaccess2, rt::mapaccess2_fast32,
                                                   rt::mapaccess2_fast64, rt::mapaccess2_faststr),
                                        {"element", "found"});
  if (type->size() <= abi::zeroValueBytes)
    return {build.load(slot[0], type), slot[1]};
  Expr *element = build.declare("t", type);
  build.ifThen(slot[1], [&] { build.assign(element, build.load(slot[0], type)); });
  return {element, slot[1]};
}

Expr *walkMapInsert(Builder &build, const Expr &insertion) {
  const Type *keyType = insertion.operand(1)->type;
  // A pointer goes to mapassign_fast64 as a number, which keeps nothing alive while the map grows.
  const bool hidesPointer = keyType->hasPointers() && keyType->size() == sizeof(std::uint64_t);
  Expr *map = hidesPointer ? build.stable(insertion.operand(0)) : insertion.operand(0);
  Expr *key = hidesPointer ? build.stable(insertion.operand(1)) : insertion.operand(1);
  Expr *element = callForKey(build, *build.rebuild(insertion, {map, key}), rt::mapassign,
                             rt::mapassign_fast32, rt::mapassign_fast64, rt::mapassign_faststr);
  if (hidesPointer) {
    element = build.temporary(element);
    build.evaluate(build.intrinsic(ir::Intrinsic::keepAlive, build.noValue(), key));
  }
  return build.convert(element, insertion.type);
}

void walkDelete(Builder &build, const Expr &deletion) {
  Expr *map = deletion.operand();
  build.run(rt::mapdelete, descriptorOf(build, *map), map, addressOfCopy(build, deletion.operand(1)));
}

void clearMap(Builder &build, Expr *map) { build.run(rt::mapclear, descriptorOf(build, *map), map); }

} // namespace lowgo::walk
