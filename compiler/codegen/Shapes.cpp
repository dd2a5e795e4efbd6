#include "codegen/Shapes.h"

#include "abi/Convention.h"
#include "ir/Components.h"

namespace lowgo::codegen {

using types::Type;

namespace {

/// More than can ever be passed in registers.
constexpr size_t maxScalars = 16;
constexpr unsigned maxPrivateIntegers = 12;

unsigned countFloats(const Shape &shape) {
  return llvm::count_if(shape.scalars, [](const Scalar &scalar) { return scalar.type->isFloatingPointTy(); });
}

std::uint64_t placeInFrame(llvm::MutableArrayRef<Slot> slots, std::uint64_t offset) {
  for (Slot &slot : slots) {
    if (slot.isInFrame) {
      slot.frameOffset = llvm::alignTo(offset, slot.type->align());
      offset = slot.frameOffset + slot.type->size();
    }
  }
  return llvm::alignTo(offset, sizeof(void *));
}

llvm::Type *returnTypeFor(llvm::LLVMContext &context, llvm::ArrayRef<llvm::Type *> scalars) {
  if (scalars.empty())
    return llvm::Type::getVoidTy(context);
  return scalars.size() == 1 ? scalars.front() : llvm::StructType::get(context, scalars);
}

} // namespace

llvm::Type *Shapes::scalarType(const Type *type) {
  if (ir::isPointerLike(type))
    return llvm::PointerType::getUnqual(context);
  if (type->isFloat())
    return type->size() == sizeof(float) ? llvm::Type::getFloatTy(context) : llvm::Type::getDoubleTy(context);
  return llvm::IntegerType::get(context, type->size() * CHAR_BIT);
}

Shape Shapes::split(const Type *type) {
  if (ir::isScalar(type))
    return {false, {{scalarType(type), 0}}};
  const auto *array = type->as<types::Array>();
  if (array != nullptr)
    return array->length == 1 ? of(array->element) : Shape{array->length != 0, {}};
  Shape whole;
  for (size_t index = 0; index < ir::componentCount(type); ++index) {
    const ir::Component component = ir::componentOf(type, index);
    const Shape &part = of(component.type);
    if (part.isInMemory || whole.scalars.size() + part.scalars.size() > maxScalars)
      return {true, {}};
    const bool isLength = index != ir::Data && ir::hasLength(type);
    for (const Scalar &scalar : part.scalars)
      whole.scalars.push_back({scalar.type, component.offset + scalar.offset, isLength || scalar.isLength});
  }
  return whole;
}

const Shape &Shapes::of(const Type *type) {
  if (const auto known = shapes.find(type); known != shapes.end())
    return known->second;
  return shapes.try_emplace(type, split(type)).first->second;
}

/// Gives out registers in order, and returns whether anything is left for the frame.
bool Shapes::assign(llvm::MutableArrayRef<Slot> slots, unsigned integers, unsigned floats) {
  bool needsFrame = false;
  for (Slot &slot : slots) {
    const Shape &shape = of(slot.type);
    const unsigned ownFloats = countFloats(shape);
    const unsigned ownIntegers = shape.scalars.size() - ownFloats;
    slot.isInFrame =
        slot.type->size() != 0 && (shape.isInMemory || ownIntegers > integers || ownFloats > floats);
    needsFrame |= slot.isInFrame;
    if (!slot.isInFrame) {
      integers -= ownIntegers;
      floats -= ownFloats;
    }
  }
  return needsFrame;
}

Convention Shapes::layOut(types::TypeList parameters, types::TypeList results, Flavor flavor) {
  Convention convention;
  for (const Type *type : parameters)
    convention.arguments.push_back({type});
  for (const Type *type : results)
    convention.results.push_back({type});
  const bool resultsNeedFrame =
      assign(convention.results, abi::integerResultRegisters, abi::floatResultRegisters);
  if (flavor == Flavor::Private)
    assign(convention.arguments, maxPrivateIntegers, abi::floatArgumentRegisters);
  else if (assign(convention.arguments, abi::integerArgumentRegisters, abi::floatArgumentRegisters) ||
           resultsNeedFrame)
    assign(convention.arguments, abi::integerArgumentRegisters - 1, abi::floatArgumentRegisters);
  convention.frameBytes = placeInFrame(convention.results, placeInFrame(convention.arguments, 0));

  const auto inRegisters = [&](llvm::ArrayRef<Slot> slots) {
    llvm::SmallVector<llvm::Type *> scalars;
    for (const Slot &slot : slots)
      for (const Scalar &scalar : slot.isInFrame ? llvm::ArrayRef<Scalar>() : of(slot.type).scalars)
        scalars.push_back(scalar.type);
    return scalars;
  };
  llvm::SmallVector<llvm::Type *> scalars = inRegisters(convention.arguments);
  const auto addPointer = [&](llvm::Attribute::AttrKind attribute) {
    convention.attributes = convention.attributes.addParamAttribute(context, scalars.size(), attribute);
    scalars.push_back(llvm::PointerType::getUnqual(context));
  };
  if (convention.frameBytes != 0) {
    const auto used =
        llvm::count_if(scalars, [](const llvm::Type *type) { return !type->isFloatingPointTy(); });
    if (flavor != Flavor::Private)
      scalars.append(abi::integerArgumentRegisters - 1 - used, llvm::Type::getInt64Ty(context));
    convention.frameParameter = scalars.size();
    addPointer(llvm::Attribute::NoAlias);
  }
  if (flavor == Flavor::Closure)
    addPointer(llvm::Attribute::SwiftSelf);
  convention.type =
      llvm::FunctionType::get(returnTypeFor(context, inRegisters(convention.results)), scalars, false);
  return convention;
}

const Convention &Shapes::conventionFor(types::TypeList parameters, types::TypeList results, Flavor flavor) {
  const auto [entry, isNew] = conventions.try_emplace({parameters, results, flavor});
  if (isNew)
    entry->second = layOut(parameters, results, flavor);
  return entry->second;
}

const Convention &Shapes::goConvention(types::TypeList parameters, types::TypeList results,
                                       bool takesClosure) {
  return conventionFor(parameters, results, takesClosure ? Flavor::Closure : Flavor::Direct);
}

const Convention &Shapes::privateConvention(types::TypeList parameters, types::TypeList results) {
  return conventionFor(parameters, results, Flavor::Private);
}

const Convention &Shapes::cConvention(types::TypeList parameters, types::TypeList results) {
  const auto [entry, isNew] = conventions.try_emplace({parameters, results, Flavor::C});
  Convention &convention = entry->second;
  if (!isNew)
    return convention;
  convention = layOut(parameters, results, Flavor::C);
  convention.callingConv = llvm::CallingConv::C;

  llvm::SmallVector<llvm::Type *> scalars(convention.type->params());
  unsigned index = 0;
  for (const Type *type : parameters) {
    if (type->isBoolean())
      scalars[index] = llvm::Type::getInt1Ty(context);
    if (ir::isScalar(type) && type->size() < sizeof(std::int32_t))
      convention.attributes = convention.attributes.addParamAttribute(
          context, index,
          type->isInteger() && !type->isUnsigned() ? llvm::Attribute::SExt : llvm::Attribute::ZExt);
    index += of(type).scalars.size();
  }
  llvm::Type *result = convention.type->getReturnType();
  if (results.size() == 1 && results.front()->isBoolean()) {
    result = llvm::Type::getInt1Ty(context);
    convention.attributes = convention.attributes.addRetAttribute(context, llvm::Attribute::ZExt);
  } else if (results.size() == 2 && results.front()->isBoolean()) {
    result = llvm::StructType::get(llvm::Type::getInt64Ty(context), result->getStructElementType(1));
  }
  convention.type = llvm::FunctionType::get(result, scalars, false);
  return convention;
}

} // namespace lowgo::codegen
