// Addresses, loads and stores, with their nil and bounds checks.
#include "abi/Descriptors.h"
#include "abi/Marks.h"
#include "codegen/FunctionEmitter.h"
#include "ir/Traverse.h"

#include <llvm/IR/MDBuilder.h>

namespace lowgo::codegen {

using abi::BoundsFault;
using ir::Expr;
using ir::Op;

namespace {

llvm::Align alignmentOf(const ir::Type *type, const Scalar &scalar) {
  return llvm::commonAlignment(llvm::Align(type->align()), scalar.offset);
}

bool isLength(const Expr &place) {
  return place.op == Op::Field && place.integer != ir::Data && ir::hasLength(place.operand()->type);
}

/// A uintptr counts, because one that is passed to a system call must keep its object alive.
bool mayHoldAddress(const ir::Type *type) {
  return type->hasPointers() || ir::hasPart(type, [](const ir::Type *part) {
           return part->underlyingKind() == types::Kind::Uintptr;
         });
}

} // namespace

bool FunctionEmitter::isAddressable(const Expr &expr) const {
  if (!ir::isPlace(expr))
    return false;
  const ir::Variable *variable = ir::variableUnder(expr);
  return variable == nullptr || hasSlot(*variable);
}

/// Memory for the whole call. LLVM's frames end at 2 GB, so a huge copy is made on the heap.
llvm::Value *FunctionEmitter::newSlot(std::uint64_t bytes, std::uint64_t alignment, const llvm::Twine &name) {
  constexpr std::uint64_t maxBytesInFrame = 16 << 20;
  if (bytes <= maxBytesInFrame)
    return new llvm::AllocaInst(llvm::ArrayType::get(builder.getInt8Ty(), bytes), 0, nullptr,
                                llvm::Align(alignment), name, slotBlock);
  const llvm::IRBuilderBase::InsertPointGuard resume(builder);
  builder.SetInsertPoint(slotBlock);
  builder.SetCurrentDebugLocation(emitter.debugInfo.locate(source, {source.pos}));
  return callOrInvoke(emitter.entryFor(rt::newobject), {builder.getInt64(bytes), builder.getTrue()});
}

llvm::Value *FunctionEmitter::slotOf(const ir::Variable &variable) {
  if (variable.isGlobal())
    return emitter.addressOf(variable);
  llvm::Value *&slot = slots[&variable];
  if (slot == nullptr) {
    slot = newSlot(variable.type->size(), variable.type->align(), variable.name);
    if (ir::isScalar(variable.type))
      llvm::cast<llvm::AllocaInst>(slot)->setAllocatedType(shapes.of(variable.type).scalars.front().type);
    if (auto *inFrame = llvm::dyn_cast<llvm::AllocaInst>(slot); inFrame && !mayHoldAddress(variable.type))
      inFrame->setMetadata(abi::noAddressesMark, llvm::MDNode::get(emitter.context, {}));
  }
  return slot;
}

llvm::Value *FunctionEmitter::addressOf(const Expr &expr) {
  const bool isInMemory = shapes.of(expr.type).isInMemory;
  if (isInMemory && expr.isEffect())
    return emitEffect(expr).front().address;
  if (isInMemory || isAddressable(expr)) {
    switch (expr.op) {
    case Op::Variable: return slotOf(*expr.variable);
    case Op::Field:
      return offset(addressOf(*expr.operand()), ir::componentOf(expr.operand()->type, expr.integer).offset);
    case Op::Index: return addressOfElement(expr);
    case Op::Deref: return expr.unchecked ? scalarOf(*expr.operand()) : nonNil(expr);
    case Op::Convert: return addressOf(*expr.operand());
    default: break;
    }
  }
  llvm::Value *copy = newSlot(expr.type->size(), expr.type->align(), "copy");
  initialize(copy, expr, /*isZeroed=*/false);
  return copy;
}

/// The checked operand of `user`.
llvm::Value *FunctionEmitter::nonNil(const Expr &user) {
  llvm::Value *pointer = scalarOf(*user.operand());
  moveTo(user.at);
  checkNotNil(pointer);
  return pointer;
}

llvm::Value *FunctionEmitter::offset(llvm::Value *address, std::uint64_t bytes) {
  return bytes == 0 ? address : builder.CreateInBoundsPtrAdd(address, builder.getInt64(bytes));
}

llvm::Value *FunctionEmitter::elementAt(llvm::Value *data, const ir::Type *element, llvm::Value *index) {
  llvm::Type *stride = ir::isScalar(element) ? shapes.of(element).scalars.front().type
                                             : llvm::ArrayType::get(builder.getInt8Ty(), element->size());
  return builder.CreateGEP(stride, data, index, "",
                           llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap());
}

llvm::Value *FunctionEmitter::asWord(const Expr &integer) {
  return builder.CreateIntCast(scalarOf(integer), builder.getInt64Ty(), !integer.type->isUnsigned());
}

llvm::Value *FunctionEmitter::addressOfElement(const Expr &index) {
  const Expr &sequence = *index.operand();
  const auto *array = sequence.type->as<types::Array>();
  const Scalars parts =
      array != nullptr ? Scalars{addressOf(sequence), builder.getInt64(array->length)} : scalarsOf(sequence);
  llvm::Value *position = asWord(*index.operand(1));
  moveTo(index.at);
  if (!index.unchecked)
    checkBound(builder.CreateICmpULT(position, parts[ir::Len]), position, parts[ir::Len], BoundsFault::Index,
               index.operand(1)->type->isUnsigned());
  llvm::Value *address = elementAt(parts[ir::Data], index.type, position);
  if (address != parts[ir::Data])
    elementAddresses.insert(address);
  return address;
}

Scalars FunctionEmitter::slice(const Expr &expr) {
  const ir::Type *whole = expr.operand()->type;
  const bool hasCapacity = whole->as<types::Slice>() != nullptr;
  Scalars parts =
      whole->as<types::Pointer>() != nullptr
          ? Scalars{nonNil(expr), builder.getInt64(ir::elementOf(whole)->as<types::Array>()->length)}
          : scalarsOf(*expr.operand());
  llvm::Value *capacity = parts.back();
  const auto boundOr = [&](size_t index, llvm::Value *missing) {
    return expr.operand(index) != nullptr ? asWord(*expr.operand(index)) : missing;
  };
  llvm::Value *low = boundOr(1, builder.getInt64(0));
  llvm::Value *high = boundOr(2, parts[ir::Len]);
  llvm::Value *max = boundOr(3, capacity);

  moveTo(expr.at);
  const auto checkOrder = [&](size_t index, llvm::Value *value, llvm::Value *limit, BoundsFault fault) {
    if (const Expr *bound = expr.operand(index))
      checkBound(builder.CreateICmpULE(value, limit), value, limit, fault, bound->type->isUnsigned());
  };
  if (expr.operand(3) != nullptr) {
    checkOrder(3, max, capacity, hasCapacity ? BoundsFault::Slice3MaxCapacity : BoundsFault::Slice3MaxLength);
    checkOrder(2, high, max, BoundsFault::Slice3High);
    checkOrder(1, low, high, BoundsFault::Slice3Low);
  } else {
    checkOrder(2, high, capacity,
               hasCapacity ? BoundsFault::SliceHighCapacity : BoundsFault::SliceHighLength);
    checkOrder(1, low, high, BoundsFault::SliceLow);
  }

  Scalars result{parts[ir::Data], builder.CreateSub(high, low, "", /*HasNUW=*/true, /*HasNSW=*/true)};
  if (!whole->isString())
    result.push_back(builder.CreateSub(max, low, "", /*HasNUW=*/true, /*HasNSW=*/true));
  // A pointer past the end would keep the next object alive instead of this one.
  if (expr.operand(1) != nullptr)
    result[ir::Data] =
        elementAt(result[ir::Data], ir::elementOf(expr.type),
                  builder.CreateSelect(builder.CreateIsNull(result.back()), builder.getInt64(0), low));
  return result;
}

llvm::Value *FunctionEmitter::arrayOf(const Expr &conversion) {
  const Scalars parts = scalarsOf(*conversion.operand());
  llvm::Value *length = builder.getInt64(ir::elementOf(conversion.type)->as<types::Array>()->length);
  moveTo(conversion.at);
  checkBound(builder.CreateICmpULE(length, parts[ir::Len]), length, parts[ir::Len],
             BoundsFault::ArrayConversion, false);
  return parts[ir::Data];
}

llvm::Value *FunctionEmitter::methodCode(llvm::Value *tab, std::uint64_t index) {
  checkNotNil(tab);
  llvm::LoadInst *code =
      builder.CreateLoad(builder.getPtrTy(), offset(tab, sizeof(abi::Itab) + (index * sizeof(void *))));
  code->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(emitter.context, {}));
  return code;
}

Scalars FunctionEmitter::load(llvm::Value *address, const ir::Type *type, const Expr *place) {
  Scalars values;
  for (const Scalar &scalar : shapes.of(type).scalars) {
    llvm::LoadInst *value =
        builder.CreateAlignedLoad(scalar.type, offset(address, scalar.offset), alignmentOf(type, scalar));
    if (scalar.isLength || (place != nullptr && isLength(*place)))
      value->setMetadata(
          llvm::LLVMContext::MD_range,
          llvm::MDBuilder(emitter.context).createRange(lengthRange().getLower(), lengthRange().getUpper()));
    values.push_back(value);
  }
  return values;
}

void FunctionEmitter::store(llvm::Value *address, const Operand &value, const ir::Type *type) {
  const llvm::Align alignment(type->align());
  if (value.address != nullptr) {
    builder.CreateMemMove(address, alignment, value.address, alignment, type->size());
    return;
  }
  for (const auto [scalar, part] : llvm::zip_equal(shapes.of(type).scalars, value.scalars))
    builder.CreateAlignedStore(coerce(part, scalar.type), offset(address, scalar.offset),
                               alignmentOf(type, scalar));
}

void FunctionEmitter::clear(llvm::Value *address, const ir::Type *type) {
  if (shapes.of(type).isInMemory)
    builder.CreateMemSet(address, builder.getInt8(0), type->size(), llvm::Align(type->align()));
  else
    store(address, {zeroOf(type)}, type);
}

void FunctionEmitter::check(llvm::Value *holds, const ir::RuntimeEntry &entry,
                            llvm::ArrayRef<llvm::Value *> arguments) {
  if (const auto *known = llvm::dyn_cast<llvm::ConstantInt>(holds); known != nullptr && known->isOne())
    return;
  llvm::BasicBlock *fault = newBlock("fault");
  llvm::BasicBlock *fine = newBlock("fine");
  builder.CreateCondBr(holds, fine, fault);
  enter(fault);
  callOrInvoke(emitter.entryFor(entry), arguments);
  builder.CreateUnreachable();
  enter(fine);
}

void FunctionEmitter::checkNotNil(llvm::Value *pointer) {
  const ir::Function &written = position.inlinedAt != nullptr ? *position.inlinedAt->callee : source;
  if (!llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(pointer) && !elementAddresses.contains(pointer) &&
      !written.skipsNilChecks)
    check(builder.CreateIsNotNull(pointer), rt::panicmem);
}

void FunctionEmitter::checkBound(llvm::Value *holds, llvm::Value *value, llvm::Value *limit,
                                 BoundsFault fault, bool isUnsigned) {
  check(
      holds, rt::panicBounds,
      {value, limit, builder.getInt64(static_cast<abi::Int>(fault) + (isUnsigned ? abi::unsignedBound : 0))});
}

} // namespace lowgo::codegen
