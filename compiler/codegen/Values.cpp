// Expressions as values: scalars for the small ones, memory for the rest.
#include "codegen/FunctionEmitter.h"
#include "ir/Traverse.h"

namespace lowgo::codegen {

using ir::Expr;
using ir::Op;

namespace {

/// Whether the constant parts of a literal are best copied from data. They are not if it is mostly empty.
bool isTable(const Expr &literal) {
  constexpr size_t minParts = 8;
  constexpr size_t minPartsAmongOthers = 48;
  constexpr std::uint64_t maxBytesPerPart = 256;
  const size_t constants =
      llvm::count_if(literal.operands, [](const Expr *part) { return ir::isConstantData(*part); });
  if (literal.type->size() > constants * maxBytesPerPart)
    return false;
  if (constants == literal.operands.size())
    return constants >= minParts;
  return constants >= minPartsAmongOthers && literal.type->as<types::Array>() != nullptr;
}

} // namespace

bool FunctionEmitter::hasSlot(const ir::Variable &variable) const {
  return variable.isReassigned || variable.isAddressTaken || variable.staysInMemory || variable.isGlobal() ||
         variable.role == ir::Variable::Role::Result || shapes.of(variable.type).isInMemory ||
         emitter.debugInfo.shows(source, variable);
}

void FunctionEmitter::bind(const ir::Variable &variable, const Operand &value) {
  if (variable.staysInMemory && value.address == nullptr)
    for (const auto [scalar, part] : llvm::zip_equal(shapes.of(variable.type).scalars, value.scalars))
      builder.CreateStore(part, offset(slotOf(variable), scalar.offset), /*isVolatile=*/true);
  else if (hasSlot(variable))
    store(slotOf(variable), value, variable.type);
  else
    fixedValues[&variable] = value.scalars;
}

FunctionEmitter::Operand FunctionEmitter::evaluate(const Expr &expr) {
  if (shapes.of(expr.type).isInMemory)
    return {{}, addressOf(expr)};
  return {scalarsOf(expr)};
}

Scalars FunctionEmitter::zeroOf(const ir::Type *type) {
  Scalars zeros;
  for (const Scalar &scalar : shapes.of(type).scalars)
    zeros.push_back(llvm::Constant::getNullValue(scalar.type));
  return zeros;
}

Scalars FunctionEmitter::scalarsOf(const Expr &expr) {
  if (isAddressable(expr))
    return load(addressOf(expr), expr.type, &expr);
  const auto scalarType = [&] { return shapes.of(expr.type).scalars.front().type; };
  switch (expr.op) {
  case Op::Integer:
    return {llvm::ConstantInt::get(scalarType(), expr.integer, false, /*ImplicitTrunc=*/true)};
  case Op::Float: return {llvm::ConstantFP::get(scalarType(), expr.real)};
  case Op::String: return {emitter.stringData(expr.text), builder.getInt64(expr.text.size())};
  case Op::Zero: return zeroOf(expr.type);
  case Op::Variable: return fixedValues.at(expr.variable);
  case Op::FunctionValue:
  case Op::Code:
  case Op::Descriptor:
  case Op::Itab: return {emitter.pointerConstant(expr)};
  case Op::Context: return {function.getArg(function.arg_size() - 1)};
  case Op::Convert: return converted(expr);
  case Op::Field: return fieldOf(expr);
  case Op::Index: return load(addressOfElement(expr), expr.type);
  case Op::AddressOf: return {addressOf(*expr.operand())};
  case Op::Offset: return {offsetPointer(expr)};
  case Op::Slice: return slice(expr);
  case Op::ArrayOf: return {arrayOf(expr)};
  case Op::Element: return scalarsOf(*expr.operand());
  case Op::Composite: return partsOf(expr);
  case Op::MethodCode: return {selectedCode(expr)};
  default: return expr.isEffect() ? emitEffect(expr).front().scalars : Scalars{operate(expr)};
  }
}

Scalars FunctionEmitter::converted(const Expr &conversion) {
  const Expr &operand = *conversion.operand();
  return ir::isScalar(conversion.type) ? Scalars{convert(scalarOf(operand), operand.type, conversion.type)}
                                       : scalarsOf(operand);
}

llvm::Value *FunctionEmitter::offsetPointer(const Expr &sum) {
  llvm::Value *pointer = scalarOf(*sum.operand(0));
  llvm::Value *bytes = scalarOf(*sum.operand(1));
  // Programs write unsafe.Add(nil, address) for foreign memory. LLVM would take it that nothing is there.
  return llvm::isa<llvm::ConstantPointerNull>(pointer) ? builder.CreateIntToPtr(bytes, pointer->getType())
                                                       : builder.CreatePtrAdd(pointer, bytes);
}

Scalars FunctionEmitter::partsOf(const Expr &composite) {
  Scalars all;
  for (const Expr *part : composite.operands)
    llvm::append_range(all, scalarsOf(*part));
  return all;
}

llvm::Value *FunctionEmitter::selectedCode(const Expr &selection) {
  llvm::Value *tab = scalarOf(*selection.operand());
  moveTo(selection.at);
  return methodCode(tab, selection.integer);
}

llvm::Value *FunctionEmitter::operate(const Expr &operation) {
  return operation.type->isBoolean() ? builder.CreateZExt(condition(operation), builder.getInt8Ty())
                                     : arithmetic(operation);
}

Scalars FunctionEmitter::fieldOf(const Expr &field) {
  const ir::Type *holder = field.operand()->type;
  const std::uint64_t start = ir::componentOf(holder, field.integer).offset;
  const Operand whole = evaluate(*field.operand());
  if (whole.address != nullptr)
    return load(offset(whole.address, start), field.type);
  const auto before =
      llvm::count_if(shapes.of(holder).scalars, [&](const Scalar &scalar) { return scalar.offset < start; });
  return Scalars(llvm::ArrayRef(whole.scalars).slice(before, shapes.of(field.type).scalars.size()));
}

void FunctionEmitter::initialize(llvm::Value *address, const Expr &value, bool isZeroed) {
  if (value.op == Op::Zero) {
    if (!isZeroed)
      clear(address, value.type);
    return;
  }
  if (value.op != Op::Composite || !(isZeroed || shapes.of(value.type).isInMemory)) {
    store(address, evaluate(value), value.type);
    return;
  }

  const auto *array = value.type->as<types::Array>();
  const bool isCopied = isTable(value);
  if (isCopied) {
    Expr table = value;
    llvm::erase_if(table.operands, [](const Expr *part) { return !ir::isConstantData(*part); });
    DataWriter data(emitter.context);
    emitter.write(data, &table, value.type);
    store(address, {{}, emitter.readOnly(data, "table")}, value.type);
    isZeroed = true;
  }
  if (!isZeroed && array != nullptr && value.operands.size() < array->length) {
    clear(address, value.type);
    isZeroed = true;
  }
  for (const auto [index, part] : llvm::enumerate(value.operands)) {
    if (isCopied && ir::isConstantData(*part))
      continue;
    if (array != nullptr)
      initialize(offset(address, part->integer * part->type->size()), *part->operand(), isZeroed);
    else
      initialize(offset(address, ir::componentOf(value.type, index).offset), *part, isZeroed);
  }
}

} // namespace lowgo::codegen
