#include "lower/StaticData.h"

#include "ir/Traverse.h"

namespace lowgo::lower {

using ir::Expr;
using ir::Op;
using types::Type;

namespace {

/// Makes the expression for the memory that is being initialised. Most values never need it.
using Place = llvm::function_ref<Expr *()>;

bool isStaticPlace(const Expr &place) {
  if (place.op == Op::Variable)
    return place.variable->isGlobal();
  if (place.op == Op::Index) {
    const auto *array = place.operand()->type->as<types::Array>();
    return array != nullptr && place.operand(1)->op == Op::Integer &&
           place.operand(1)->integer < array->length && isStaticPlace(*place.operand());
  }
  return place.op == Op::Field && isStaticPlace(*place.operand());
}

bool isStaticPointer(const Expr &pointer) {
  return pointer.op == Op::New || (pointer.op == Op::AddressOf && isStaticPlace(*pointer.operand()));
}

class Folder {
public:
  explicit Folder(ir::Builder &build) : build(build) {}

  /// The static part of `value`, with zero for the rest.
  Expr *fold(Expr *value, Place place) {
    if (Expr *folded = tryToFold(*value, place))
      return folded;
    ir::keepTemporariesInMemory(*value);
    build.assign(place(), value);
    return build.zero(value->type);
  }

private:
  Expr *tryToFold(Expr &value, Place place) {
    switch (value.op) {
    case Op::Composite: return foldComposite(value, place);
    case Op::New:
      return newData(ir::elementOf(value.type), value.operands.empty() ? nullptr : value.operand());
    case Op::AddressOf: return isStaticPointer(value) ? &value : nullptr;
    case Op::Slice: return foldWholeSlice(value);
    case Op::Box: return foldBox(value, place);
    case Op::Transcode: return foldBytes(value);
    case Op::Convert: return foldConversion(value, place);
    default: return value.isConstant() ? &value : nullptr;
    }
  }

  Expr *newData(const Type *type, Expr *value) {
    ir::Variable *data = build.module.newData(type, nullptr, /*isReadOnly=*/false);
    if (value != nullptr)
      initializeGlobal(build, *data, value);
    return build.addressOf(build.use(data));
  }

  Expr *foldComposite(const Expr &composite, Place place) {
    Expr *folded = build.rebuild(composite, composite.operands);
    for (auto [position, part] : llvm::enumerate(folded->operands)) {
      if (part->op != Op::Element) {
        part = fold(part, [&] { return build.field(place(), position); });
        continue;
      }
      const std::uint64_t index = part->integer;
      Expr *value = fold(part->operand(), [&] { return build.index(place(), build.integer(index)); });
      if (value != part->operand())
        part = build.rebuild(*part, value);
    }
    return folded;
  }

  Expr *sliceOver(Expr *array, const Type *type) {
    Expr *length = build.integer(ir::elementOf(array->type)->as<types::Array>()->length);
    return build.make(Op::Composite, type, {array, length, length});
  }

  Expr *foldWholeSlice(const Expr &slice) {
    const bool isWhole = llvm::count(slice.operands, nullptr) == 3;
    return isWhole && isStaticPointer(*slice.operand()) ? sliceOver(fold(slice.operand(), {}), slice.type)
                                                        : nullptr;
  }

  Expr *foldBox(const Expr &box, Place place) {
    Expr *value = box.operand();
    Expr *held =
        ir::isDirectInInterface(value->type)
            ? fold(value,
                   [&] { return build.load(build.addressOf(build.field(place(), ir::Held)), value->type); })
            : newData(value->type, value);
    return build.make(Op::Composite, box.type, {build.tab(value->type, box.type), held});
  }

  Expr *foldBytes(const Expr &conversion) {
    const Expr &text = *conversion.operand();
    const Type *element = ir::elementOf(conversion.type);
    if (text.op != Op::String || element->size() != 1)
      return nullptr;
    const Type *array = build.types.arrayOf(element, text.text.size());
    return sliceOver(newData(array, build.string(text.text, array)), conversion.type);
  }

  Expr *foldConversion(const Expr &conversion, Place place) {
    if (&ir::skipConversions(conversion) == &conversion)
      return nullptr;
    Expr *value = conversion.operand();
    return fold(value, [&] { return build.load(build.addressOf(place()), value->type); });
  }

  ir::Builder &build;
};

} // namespace

void initializeGlobal(ir::Builder &build, ir::Variable &global, Expr *value) {
  global.initial = Folder(build).fold(value, [&] { return build.use(&global); });
}

} // namespace lowgo::lower
