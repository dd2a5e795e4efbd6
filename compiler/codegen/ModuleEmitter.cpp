#include "codegen/ModuleEmitter.h"

#include "codegen/FunctionEmitter.h"
#include "ir/AddressedFunctions.h"
#include "ir/Builder.h"

#include <llvm/Support/ModRef.h>

namespace lowgo::codegen {

using ir::Linkage;
using llvm::Attribute;

namespace {

/// Struct tags can put anything in a symbol, but ELF gives these two a meaning.
std::string elfName(llvm::StringRef symbol) {
  std::string name;
  for (const char letter : symbol)
    name += letter == '@' ? "%40" : letter == '\0' ? "%00" : std::string(1, letter);
  return name;
}

void describeEffect(llvm::Function &function, abi::Effect effect) {
  using abi::Effect;
  if (effect == Effect::Reads || effect == Effect::Allocates || effect == Effect::Returns)
    function.setDoesNotThrow();
  if (effect == Effect::Reads || effect == Effect::Allocates)
    function.setWillReturn();
  if (effect == Effect::Reads)
    function.setOnlyReadsMemory();
  if (effect == Effect::Allocates || effect == Effect::AllocatesOrPanics) {
    function.setOnlyAccessesInaccessibleMemory();
    function.addRetAttr(Attribute::NoAlias);
    function.addRetAttr(Attribute::NonNull);
  }
  if (effect == Effect::Allocates) {
    function.addFnAttr(Attribute::getWithAllocKind(function.getContext(),
                                                   llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Zeroed));
    function.addFnAttr("alloc-family", "lowgo");
  }
  if (effect == Effect::Panics) {
    function.setDoesNotReturn();
    function.addFnAttr(Attribute::Cold);
  }
}

Storage storageOf(const ir::Variable &variable) {
  if (variable.isReadOnly)
    return Storage::ReadOnly;
  return variable.type->hasPointers() ? Storage::Pointers : Storage::Numbers;
}

llvm::Function *declare(llvm::Module &module, llvm::StringRef name, const Convention &convention) {
  auto *function = llvm::Function::Create(convention.type, llvm::GlobalValue::ExternalLinkage, name, module);
  function->setCallingConv(convention.callingConv);
  function->setAttributes(convention.attributes);
  function->setDSOLocal(true);
  return function;
}

} // namespace

ModuleEmitter::ModuleEmitter(const ir::Module &source, llvm::Module &module, const Options &options)
    : source(source), module(module), context(module.getContext()), shapes(context),
      debugInfo(module, source.files, options), kept(options.kept),
      addressedFunctions(ir::findAddressedFunctions(source)) {
  for (const ir::Function &function : source.functions)
    if (function.isDefinedHere())
      functionDefinitions.try_emplace(function.symbol, &function);
  for (const ir::Variable *global : source.globals)
    if (global->linkage != Linkage::Imported &&
        (global->linkage != Linkage::Weak || !globalDefinitions.contains(global->name)))
      globalDefinitions[global->name] = global;
}

void ModuleEmitter::emitAll() {
  for (const ir::Function &function : source.functions)
    if (function.isDefinedHere() && (function.linkage == Linkage::Exported || kept.contains(function.symbol)))
      functionFor(function);
  for (const ir::Variable *global : source.globals)
    if (global->linkage == Linkage::Exported || global->linkage == Linkage::Weak)
      addressOf(*global);
  for (const ir::Type *type : source.typeCode.keys())
    if (ir::Module::homeOf(type) != nullptr)
      descriptorOf(type);
  for (; !pending.empty(); pending.pop_front())
    pending.front()();
  pools.finish();
  debugInfo.finish();
}

void ModuleEmitter::setLinkage(llvm::GlobalObject &object, Linkage linkage) {
  if (linkage == Linkage::Private)
    object.setLinkage(llvm::GlobalValue::InternalLinkage);
  if (linkage == Linkage::Weak)
    object.setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  if (linkage == Linkage::Shared) {
    object.setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
    object.setComdat(module.getOrInsertComdat(object.getName()));
  }
  object.setDSOLocal(true);
}

const Convention &ModuleEmitter::conventionOf(const ir::Function &function) {
  const types::Signature &signature = *function.signature;
  if (function.isWrittenInCpp())
    return shapes.cConvention(signature.params, signature.results);
  const ir::Function *definition = functionDefinitions.lookup(function.symbol);
  if (definition != nullptr && definition->linkage == Linkage::Private && !function.usesContext &&
      !addressedFunctions.contains(function.symbol))
    return shapes.privateConvention(signature.params, signature.results);
  return shapes.goConvention(signature.params, signature.results, function.usesContext);
}

llvm::Function *ModuleEmitter::functionFor(const ir::Function &function) {
  if (llvm::Constant *known = symbols.lookup(&function))
    return llvm::cast<llvm::Function>(known);
  const std::string name = elfName(function.symbol);
  llvm::Function *result = module.getFunction(name);
  if (result == nullptr) {
    const ir::Function *definition = functionDefinitions.lookup(function.symbol);
    result = declare(module, name, conventionOf(definition != nullptr ? *definition : function));
    if (function.returnsTwice)
      result->addFnAttr(Attribute::ReturnsTwice);
    if (definition != nullptr) {
      setLinkage(*result, kept.contains(function.symbol) ? Linkage::Exported : definition->linkage);
      pending.emplace_back(
          [this, definition, result] { FunctionEmitter(*this, *definition, *result).emit(); });
    }
  }
  symbols[&function] = result;
  return result;
}

Callee ModuleEmitter::entryFor(const ir::RuntimeEntry &entry) {
  const auto typeOf = [&](types::Kind kind) { return ir::typeOfKind(source.types, kind); };
  const auto parameters = llvm::map_to_vector(entry.parameters, typeOf);
  const auto results = llvm::map_to_vector(entry.results, typeOf);
  const Convention &convention = entry.isWrittenInGo ? shapes.goConvention(parameters, results, false)
                                                     : shapes.cConvention(parameters, results);
  if (const ir::Function *definition = functionDefinitions.lookup(entry.symbol))
    return {functionFor(*definition), convention};
  llvm::Function *function = module.getFunction(entry.symbol);
  if (function == nullptr) {
    function = declare(module, entry.symbol, convention);
    describeEffect(*function, entry.effect);
  }
  return {function, convention};
}

llvm::GlobalVariable *ModuleEmitter::globalNamed(llvm::StringRef symbol, Linkage linkage, std::uint64_t size,
                                                 std::function<void(llvm::GlobalVariable &)> fill) {
  const std::string name = elfName(symbol);
  if (llvm::GlobalVariable *known = module.getNamedGlobal(name))
    return known;
  auto *global =
      new llvm::GlobalVariable(module, llvm::ArrayType::get(llvm::Type::getInt8Ty(context), size),
                               /*isConstant=*/false, llvm::GlobalValue::ExternalLinkage, nullptr, name);
  global->setAlignment(llvm::Align(sizeof(void *)));
  setLinkage(*global, linkage);
  if (linkage != Linkage::Imported)
    pending.emplace_back([global, fill = std::move(fill)] { fill(*global); });
  return global;
}

llvm::Constant *ModuleEmitter::addressOf(const ir::Variable &global) {
  llvm::Constant *&address = symbols[&global];
  if (address != nullptr)
    return address;
  const ir::Variable &definition = *globalDefinitions.try_emplace(global.name, &global).first->second;
  if (definition.type->size() == 0)
    return address = globalNamed(abi::zeroBaseSymbol, Linkage::Imported, 0, {});
  if (llvm::Constant *pooled = tryToPool(definition))
    return address = pooled;
  return address = globalNamed(
             global.name, definition.linkage, definition.type->size(),
             [this, &definition](llvm::GlobalVariable &target) { defineGlobal(target, definition); });
}

llvm::Constant *ModuleEmitter::tryToPool(const ir::Variable &variable) {
  if (variable.linkage != Linkage::Private || variable.pos.isValid())
    return nullptr;
  return pools.tryToAdd(
      storageOf(variable), variable.type->size(), variable.type->align(),
      [this, &variable](DataWriter &data) { write(data, variable.initial, variable.type); });
}

void ModuleEmitter::defineGlobal(llvm::GlobalVariable &global, const ir::Variable &variable) {
  DataWriter data(context);
  write(data, variable.initial, variable.type);
  defineData(global, data, storageOf(variable));
  debugInfo.describeGlobal(variable, global);
}

} // namespace lowgo::codegen
