// Calls of every kind. In a function with a landing pad, each one that can panic is an invoke.
#include "codegen/FunctionEmitter.h"

namespace lowgo::codegen {

using ir::Expr;
using ir::Op;

FunctionEmitter::Operands FunctionEmitter::evaluateAll(llvm::ArrayRef<Expr *> exprs) {
  Operands operands;
  for (const Expr *expr : exprs)
    operands.push_back(evaluate(*expr));
  return operands;
}

FunctionEmitter::Operands FunctionEmitter::emitEffect(const Expr &expr) {
  if (expr.op == Op::CallRuntime)
    return callRuntime(expr);
  if (expr.op == Op::Intrinsic) {
    Operands results;
    for (llvm::Value *result : emitIntrinsic(expr))
      results.push_back({{result}});
    return results;
  }

  Operands operands = evaluateAll(expr.operands);
  moveTo(expr.at);
  if (expr.op == Op::CallDirect || expr.op == Op::CallClosure) {
    const Callee callee{emitter.functionFor(*expr.function), emitter.conventionOf(*expr.function)};
    return expr.op == Op::CallDirect ? call(callee, operands)
                                     : call(callee, {}, operands.front().scalars.front());
  }
  const Scalars target = operands.front().scalars;
  if (expr.op == Op::Call) {
    const auto &signature = *expr.operand()->type->as<types::Signature>();
    checkNotNil(target.front());
    return call({builder.CreateLoad(builder.getPtrTy(), target.front()),
                 shapes.goConvention(signature.params, signature.results, true)},
                llvm::ArrayRef(operands).drop_front(), target.front());
  }
  // A method takes the interface's data word as its receiver.
  const types::Signature &signature =
      *expr.operand()->type->as<types::Interface>()->methods[expr.integer].signature;
  llvm::SmallVector<const ir::Type *> parameters{emitter.source.types.basic(types::Kind::UnsafePointer)};
  llvm::append_range(parameters, signature.params);
  operands.front().scalars = {target[ir::Held]};
  return call(
      {methodCode(target[ir::Tab], expr.integer), shapes.goConvention(parameters, signature.results, false)},
      operands);
}

FunctionEmitter::Operands FunctionEmitter::callRuntime(const Expr &expr) {
  const Operands operands = evaluateAll(expr.operands);
  moveTo(expr.at);
  // This is the one call that leaves a function without passing through its pad.
  llvm::BasicBlock *ownPad = pad;
  if (expr.entry == &rt::panicresume)
    pad = nullptr;
  Operands results = call(emitter.entryFor(*expr.entry), operands);
  pad = ownPad;
  if (expr.entry->effect == abi::Effect::Panics) {
    builder.CreateUnreachable();
    enter(newBlock("dead"));
  }
  return results;
}

FunctionEmitter::Operands FunctionEmitter::call(Callee callee, llvm::ArrayRef<Operand> arguments,
                                                llvm::Value *closure) {
  const Convention &layout = callee.convention;
  llvm::Value *frame = nullptr;
  if (layout.frameBytes != 0) {
    frame = newSlot(layout.frameBytes, sizeof(void *), "frame");
    if (llvm::isa<llvm::AllocaInst>(frame))
      builder.CreateLifetimeStart(frame);
  }
  llvm::SmallVector<llvm::Value *> registers;
  for (const auto [argument, slot] : llvm::zip_equal(arguments, layout.arguments)) {
    if (slot.isInFrame)
      store(offset(frame, slot.frameOffset), argument, slot.type);
    else
      for (llvm::Value *scalar : argument.scalars)
        registers.push_back(coerce(scalar, layout.type->getParamType(registers.size())));
  }
  for (llvm::Type *padding : layout.type->params().drop_front(registers.size()))
    registers.push_back(llvm::PoisonValue::get(padding));
  if (frame != nullptr)
    registers[layout.frameParameter] = frame;
  if (closure != nullptr)
    registers.back() = closure;

  llvm::Value *returned = callOrInvoke(callee, registers);
  Operands results;
  unsigned next = 0;
  for (const Slot &slot : layout.results) {
    const Shape &shape = shapes.of(slot.type);
    Operand &result = results.emplace_back();
    if (slot.isInFrame) {
      llvm::Value *address = offset(frame, slot.frameOffset);
      result = {load(address, slot.type), shape.isInMemory ? address : nullptr};
      continue;
    }
    for (const Scalar &scalar : shape.scalars)
      result.scalars.push_back(
          coerce(returned->getType()->isStructTy() ? builder.CreateExtractValue(returned, next++) : returned,
                 scalar.type));
  }
  if (llvm::isa_and_present<llvm::AllocaInst>(frame) &&
      llvm::none_of(results, [](const Operand &result) { return result.address != nullptr; }))
    builder.CreateLifetimeEnd(frame);
  return results;
}

llvm::CallBase *FunctionEmitter::callOrInvoke(Callee callee, llvm::ArrayRef<llvm::Value *> arguments) {
  const auto *known = llvm::dyn_cast<llvm::Function>(callee.code);
  const bool mayUnwind = known == nullptr || !known->doesNotThrow();
  llvm::CallBase *made = nullptr;
  if (pad != nullptr && mayUnwind) {
    llvm::BasicBlock *returned = newBlock("returned");
    made = builder.CreateInvoke(callee.convention.type, callee.code, returned, pad, arguments);
    enter(returned);
  } else {
    made = builder.CreateCall(callee.convention.type, callee.code, arguments);
  }
  made->setCallingConv(callee.convention.callingConv);
  made->setAttributes(callee.convention.attributes);
  // Merging two calls would lose their lines in tracebacks.
  if (mayUnwind)
    made->addFnAttr(llvm::Attribute::NoMerge);
  return made;
}

} // namespace lowgo::codegen
