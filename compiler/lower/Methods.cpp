// Method selection, and the wrappers that adapt a method to another receiver.
#include "lower/PackageLowerer.h"

namespace lowgo::lower {

namespace {

const Type *declaredReceiverOf(const types::Member &method) {
  const bool isPointer = method.func != nullptr && method.func->hasPointerReceiver;
  return isPointer ? method.holder->context().pointerTo(method.holder) : method.holder;
}

ir::Function &declaredMethod(PackageLowerer &package, const types::Member &method) {
  return package.functionOf(*method.func, llvm::cast<types::Named>(method.holder)->typeArgs);
}

std::string wrapperSymbol(const Type *receiver, const types::Member &method) {
  const std::string qualifier = method.package != nullptr ? method.package->path + "." : "";
  return ("(" + types::linkName(receiver) + ")." + qualifier + method.name).str();
}

ir::Function &newWrapper(ir::Module &module, llvm::StringRef symbol, const llvm::Twine &name,
                         const types::Signature *signature) {
  ir::Function &wrapper = module.newFunction(symbol, signature, ir::Linkage::Shared);
  wrapper.name = module.save(name);
  wrapper.isWrapper = true;
  module.defineAnonymously(wrapper);
  return wrapper;
}

llvm::SmallVector<Expr *> useAll(ir::Builder &build, llvm::ArrayRef<ir::Variable *> variables) {
  return llvm::map_to_vector(variables, [&](ir::Variable *variable) { return build.use(variable); });
}

/// The address of the code that `call` runs, or null if that cannot recover.
Expr *recoveringTarget(ir::Builder &build, const Expr &call) {
  switch (call.op) {
  case Op::CallDirect: return call.function->summary.mayRecover ? build.code(*call.function) : nullptr;
  case Op::CallMethod:
    return build.numbered(Op::MethodCode, build.rawPointer(), call.integer, call.operand());
  case Op::Call: return build.deref(build.convert(call.operand(), build.types.pointerTo(build.rawPointer())));
  default: return nullptr;
  }
}

} // namespace

std::string methodName(const Type *receiver, llvm::StringRef method, llvm::StringRef typeArgs) {
  const auto *pointer = llvm::dyn_cast<types::Pointer>(receiver);
  const auto *named = llvm::dyn_cast<types::Named>(pointer != nullptr ? pointer->element : receiver);
  if (named == nullptr || named->object->package == nullptr)
    return ("go:" + types::reflectString(receiver) + "." + method).str();
  std::string type = (named->object->name + (named->typeArgs.empty() ? "" : typeArgs)).str();
  if (pointer != nullptr)
    type = "(*" + type + ")";
  return (ir::symbolPrefix(named->object->package->path) + "." + type + "." + method).str();
}

Expr *followPath(ir::Builder &build, Expr *operand, llvm::ArrayRef<unsigned> path) {
  for (const unsigned index : path)
    operand =
        build.field(operand->type->as<types::Pointer>() != nullptr ? build.deref(operand) : operand, index);
  return operand;
}

Expr *receiverFor(ir::Builder &build, Expr *operand, const types::Member &method) {
  Expr *holder = followPath(build, operand, method.path);
  if (method.func == nullptr)
    return holder;
  const bool isPointer = holder->type != method.holder;
  if (isPointer == method.func->hasPointerReceiver)
    return holder;
  return isPointer ? build.deref(holder) : build.addressOf(holder);
}

Expr *PackageLowerer::callMethod(ir::Builder &build, const types::Member &method, Expr *receiver,
                                 ir::Exprs arguments) {
  llvm::SmallVector<Expr *> operands{receiver};
  llvm::append_range(operands, arguments);
  if (method.func != nullptr)
    return build.call(declaredMethod(*this, method), operands);
  module.summaries.methods.called.insert(ir::methodKey(method.name, method.type));
  return build.numbered(Op::CallMethod, build.valuesType(method.signature()->results), method.index,
                        operands);
}

void finishWrapper(ir::Builder &build, ir::Function &wrapper, Expr *call) {
  Expr *target = recoveringTarget(build, *call);
  wrapper.summary.mayRecover = target != nullptr;
  if (target != nullptr)
    build.run(rt::recoverforward, build.code(wrapper), target);
  if (wrapper.results.empty())
    build.evaluate(call);
  else
    build.emit(Action::Assign, call, useAll(build, wrapper.results));
}

ir::Function &PackageLowerer::methodOf(const Type *receiver, const types::Member &method) {
  if (method.func != nullptr && receiver == declaredReceiverOf(method))
    return declaredMethod(*this, method);
  const std::string symbol = wrapperSymbol(receiver, method);
  if (ir::Function *known = sharedFunctions.lookup(symbol))
    return *known;

  const types::Signature &declared = *method.signature();
  llvm::SmallVector<const Type *> parameters{receiver};
  llvm::append_range(parameters, declared.params);
  ir::Function &wrapper =
      newWrapper(module, symbol, methodName(receiver, method.name),
                 module.types.signatureOf(parameters, declared.results, declared.variadic));
  sharedFunctions[symbol] = &wrapper;

  ir::Builder build(module, wrapper.body);
  const llvm::SmallVector<Expr *> arguments = useAll(build, wrapper.parameters);
  if (method.func != nullptr && method.path.empty()) {
    // The name without its receiver's star and parentheses, as the message spells it.
    const llvm::StringRef type = module.save(methodName(method.holder, ""));
    build.ifThen(build.isZero(arguments.front()), [&] {
      build.run(rt::panicwrap, build.string(type.drop_back()), build.string(method.name));
    });
  }
  Expr *adapted = receiverFor(build, arguments.front(), method);
  finishWrapper(build, wrapper, callMethod(build, method, adapted, llvm::ArrayRef(arguments).drop_front()));
  return wrapper;
}

ir::Function &PackageLowerer::boundMethodOf(const types::Member &method) {
  const Type *receiver = declaredReceiverOf(method);
  const std::string symbol = wrapperSymbol(receiver, method) + "-fm";
  if (ir::Function *known = sharedFunctions.lookup(symbol))
    return *known;

  ir::Function &wrapper =
      newWrapper(module, symbol, methodName(receiver, method.name) + "-fm", method.signature());
  sharedFunctions[symbol] = &wrapper;
  wrapper.captures = {module.newVariable("receiver", receiver, ir::Variable::Role::Capture)};
  ir::Builder build(module, wrapper.body);
  finishWrapper(
      build, wrapper,
      callMethod(build, method, build.use(wrapper.captures.front()), useAll(build, wrapper.parameters)));
  return wrapper;
}

} // namespace lowgo::lower
