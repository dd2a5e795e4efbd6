#include "codegen/FunctionEmitter.h"

#include "abi/Marks.h"
#include "diagnostics/Crash.h"

namespace lowgo::codegen {

using ir::Action;

FunctionEmitter::FunctionEmitter(ModuleEmitter &emitter, const ir::Function &source, llvm::Function &function)
    : emitter(emitter), shapes(emitter.shapes), source(source), convention(emitter.conventionOf(source)),
      function(function), builder(emitter.context),
      slotBlock(llvm::BasicBlock::Create(emitter.context, "entry", &function)) {}

void FunctionEmitter::emit() {
  const diagnostics::Activity activity("translating", source.symbol);
  function.addFnAttr("split-stack");
  function.addFnAttr("frame-pointer", "all");
  if (source.noInline)
    function.addFnAttr(llvm::Attribute::NoInline);
  else if (source.alwaysInline)
    function.addFnAttr(llvm::Attribute::AlwaysInline);
  noteCodeOf(source);
  function.setSubprogram(emitter.debugInfo.subprogramOf(source));
  if (!source.pad.empty())
    pad = newBlock("pad");

  llvm::BasicBlock *body = llvm::BasicBlock::Create(emitter.context, "body", &function);
  builder.SetInsertPoint(body);
  builder.SetCurrentDebugLocation(emitter.debugInfo.locate(source, position = {source.pos}));
  receiveArguments();
  emit(source.body);
  emitReturn();
  if (pad != nullptr)
    emitPad();
  builder.CreateUnreachable();
  llvm::BranchInst::Create(body, slotBlock);
}

void FunctionEmitter::receiveArguments() {
  llvm::Value *frame = convention.frameBytes != 0 ? function.getArg(convention.frameParameter) : nullptr;
  llvm::Argument *next = function.arg_begin();
  for (const auto [parameter, slot] : llvm::zip_equal(source.parameters, convention.arguments)) {
    const Shape &shape = shapes.of(slot.type);
    if (slot.isInFrame && shape.isInMemory) {
      slots[parameter] = offset(frame, slot.frameOffset);
      showToDebugger(*parameter);
      continue;
    }
    Scalars scalars = slot.isInFrame ? load(offset(frame, slot.frameOffset), slot.type) : Scalars();
    while (scalars.size() < shape.scalars.size()) {
      next->setName(parameter->name);
      if (shape.scalars[scalars.size()].isLength)
        next->addAttr(llvm::Attribute::get(emitter.context, llvm::Attribute::Range, lengthRange()));
      scalars.push_back(next++);
    }
    bind(*parameter, {scalars});
    showToDebugger(*parameter);
  }
  for (const auto [result, slot] : llvm::zip_equal(source.results, convention.results)) {
    if (slot.isInFrame && shapes.of(slot.type).isInMemory)
      slots[result] = offset(frame, slot.frameOffset);
    clear(slotOf(*result), slot.type);
    showToDebugger(*result);
  }
}

void FunctionEmitter::showToDebugger(const ir::Variable &variable) {
  if (!emitter.debugInfo.shows(source, variable))
    return;
  llvm::Value *slot = slotOf(variable);
  unsigned indirections = variable.type != variable.shownAs().type ? 1 : 0;
  // LLVM keeps track only of what lies in the function's own frame.
  if (!llvm::isa<llvm::AllocaInst>(slot)) {
    llvm::Value *address = std::exchange(slot, newSlot(sizeof(void *), alignof(void *), "address"));
    builder.CreateStore(address, slot);
    ++indirections;
  }
  emitter.debugInfo.describeLocal(source, variable.shownAs(), *llvm::cast<llvm::AllocaInst>(slot),
                                  indirections);
}

void FunctionEmitter::emitReturn() {
  // The collector takes such an integer for a pointer, as long as it is in the frame or a register.
  if (source.keepsUintptrs)
    for (const ir::Variable *parameter : source.parameters)
      if (parameter->type->underlyingKind() == types::Kind::Uintptr)
        keepAlive(hasSlot(*parameter) ? load(slotOf(*parameter), parameter->type).front()
                                      : fixedValues.at(parameter).front());

  Scalars returned;
  for (const auto [result, slot] : llvm::zip_equal(source.results, convention.results)) {
    const Scalars scalars = load(slotOf(*result), slot.type);
    if (!slot.isInFrame)
      llvm::append_range(returned, scalars);
    else if (!shapes.of(slot.type).isInMemory)
      store(offset(function.getArg(convention.frameParameter), slot.frameOffset), {scalars}, slot.type);
  }
  if (returned.size() > 1)
    builder.CreateAggregateRet(returned.data(), returned.size());
  else
    builder.CreateRet(returned.empty() ? nullptr : returned.front());
  enter(newBlock("dead"));
}

/// The runtime enters a pad with nothing in registers, and never calls the personality.
/// The pad's own calls land in a second block, because LLVM loses phis in a loop that starts at a landingpad.
void FunctionEmitter::emitPad() {
  function.setPersonalityFn(llvm::cast<llvm::Constant>(
      emitter.module.getOrInsertFunction("lowgo_personality", builder.getVoidTy()).getCallee()));
  builder.CreateUnreachable();
  llvm::BasicBlock *fromBody = std::exchange(pad, newBlock("padAgain"));
  llvm::BasicBlock *start = newBlock("landed");
  for (llvm::BasicBlock *landing : {fromBody, pad}) {
    enter(landing);
    builder.CreateLandingPad(llvm::StructType::get(builder.getPtrTy(), builder.getInt32Ty()), 0)
        ->setCleanup(true);
    builder.CreateBr(start);
  }
  enter(start);
  emit(source.pad);
}

llvm::BasicBlock *FunctionEmitter::newBlock(const llvm::Twine &name) {
  return llvm::BasicBlock::Create(emitter.context, name);
}

void FunctionEmitter::enter(llvm::BasicBlock *block) {
  if (builder.GetInsertBlock()->getTerminator() == nullptr)
    builder.CreateBr(block);
  block->insertInto(&function);
  builder.SetInsertPoint(block);
}

void FunctionEmitter::jump(llvm::BasicBlock *target) {
  builder.CreateBr(target);
  enter(newBlock("dead"));
}

llvm::BasicBlock *FunctionEmitter::blockOf(const ir::Label &label) {
  llvm::BasicBlock *&block = targets[&label].start;
  return block = block != nullptr ? block : newBlock(label.name);
}

/// `written` is this function, or one that was inlined into it.
void FunctionEmitter::noteCodeOf(const ir::Function &written) {
  if (emitter.secrets.areHandledIn(*written.package))
    function.addFnAttr(abi::secretsMark);
}

void FunctionEmitter::moveTo(ir::Position next) {
  if (next.inlinedAt != nullptr && next.inlinedAt != position.inlinedAt)
    noteCodeOf(*next.inlinedAt->callee);
  if (next.pos != position.pos || next.inlinedAt != position.inlinedAt)
    builder.SetCurrentDebugLocation(emitter.debugInfo.locate(source, position = next));
}

void FunctionEmitter::emit(const ir::Block &block) {
  for (const ir::Stmt *statement : block)
    emit(*statement);
}

void FunctionEmitter::emit(const ir::Stmt &statement) {
  moveTo(statement.at);
  switch (statement.action) {
  case Action::Declare:
  case Action::Assign: emitAssignment(statement); break;
  case Action::Reserve:
    if (const ir::Variable &variable = *statement.targets.front()->variable; !hasSlot(variable))
      bind(variable, {zeroOf(variable.type)});
    break;
  case Action::Initialize:
    initialize(addressOf(*statement.targets.front()), *statement.value, /*isZeroed=*/true);
    break;
  case Action::Evaluate:
    if (statement.value->isEffect())
      emitEffect(*statement.value);
    else
      evaluate(*statement.value);
    break;
  case Action::If: emitIf(statement); break;
  case Action::Loop: emitLoop(statement); break;
  case Action::Break: jump(targets.at(statement.label).end); break;
  case Action::Continue:
  case Action::Goto: jump(blockOf(*statement.label)); break;
  case Action::Label: enter(blockOf(*statement.label)); break;
  case Action::Switch: emitSwitch(statement); break;
  case Action::Return: emitReturn(); break;
  default: llvm_unreachable("walk rewrites the other statements");
  }
  if (statement.action == Action::Declare || statement.action == Action::Reserve)
    for (const ir::Expr *target : statement.targets)
      showToDebugger(*target->variable);
}

void FunctionEmitter::emitAssignment(const ir::Stmt &statement) {
  const ir::Expr &first = *statement.targets.front();
  const bool declares = statement.action == Action::Declare;
  const ir::Expr *value = statement.value;
  if (value == nullptr || value->op == ir::Op::Zero) {
    if (declares && !hasSlot(*first.variable))
      bind(*first.variable, {zeroOf(first.type)});
    else
      clear(addressOf(first), first.type);
    return;
  }
  if (declares && !value->isEffect() && shapes.of(first.type).isInMemory) {
    initialize(slotOf(*first.variable), *value, /*isZeroed=*/false);
    return;
  }
  const Operands results = value->isEffect() ? emitEffect(*value) : Operands{evaluate(*value)};
  for (const auto [target, result] : llvm::zip_equal(statement.targets, results)) {
    if (declares)
      bind(*target->variable, result);
    else
      store(addressOf(*target), result, target->type);
  }
}

/// A whole else-if chain joins in one block. LLVM takes quadratic time to merge a block for each link.
void FunctionEmitter::emitIf(const ir::Stmt &statement) {
  llvm::BasicBlock *end = newBlock("endif");
  for (const ir::Stmt *link = &statement; link != nullptr;) {
    llvm::BasicBlock *then = newBlock("then");
    llvm::ArrayRef<ir::Stmt *> rest = link->otherwise;
    llvm::BasicBlock *otherwise = rest.empty() ? end : newBlock("else");
    moveTo(link->at);
    builder.CreateCondBr(condition(*link->value), then, otherwise);
    enter(then);
    emit(link->body);
    if (rest.empty())
      break;
    builder.CreateBr(end);
    enter(otherwise);
    link = rest.back()->action == Action::If ? rest.consume_back() : nullptr;
    for (const ir::Stmt *before : rest)
      emit(*before);
  }
  enter(end);
}

void FunctionEmitter::emitLoop(const ir::Stmt &statement) {
  llvm::BasicBlock *top = newBlock("loop");
  const Targets own{newBlock("next"), newBlock("endloop")};
  targets[statement.label] = own;
  enter(top);
  emit(statement.body);
  enter(own.start);
  emit(statement.otherwise);
  moveTo(statement.at);
  builder.CreateBr(top);
  enter(own.end);
}

void FunctionEmitter::emitSwitch(const ir::Stmt &statement) {
  llvm::BasicBlock *end = newBlock("endswitch");
  llvm::SwitchInst *dispatch = builder.CreateSwitch(scalarOf(*statement.value), end);
  for (const ir::Stmt *clause : statement.body) {
    llvm::BasicBlock *start = newBlock("case");
    if (clause->targets.empty())
      dispatch->setDefaultDest(start);
    for (const ir::Expr *value : clause->targets)
      dispatch->addCase(llvm::cast<llvm::ConstantInt>(scalarOf(*value)), start);
    enter(start);
    emit(clause->body);
    builder.CreateBr(end);
  }
  enter(end);
}

} // namespace lowgo::codegen
