// Finds the types whose descriptors a package may define, and the methods that those point at. This belongs
// to lowering because it can call for wrappers and for more instances of generic methods.
#include "lower/PackageLowerer.h"

#include <llvm/Support/xxhash.h>

namespace lowgo::lower {

ir::Function &PackageLowerer::methodViaInterface(const Type *type, const types::Member &method) {
  return methodOf(ir::isDirectInInterface(type) ? type : module.types.pointerTo(type), method);
}

ir::TypeCode::Entry PackageLowerer::entryFor(const Type *type, const types::Member &method,
                                             ir::Function &function, std::uint64_t key) {
  // An alias needs the one definition of its function to be here.
  if (ir::Module::homeOf(type) == nullptr || function.linkage == ir::Linkage::Imported)
    return {&function};
  if (function.linkage == ir::Linkage::Shared)
    function.linkage = ir::Linkage::Exported;
  const std::uint64_t name =
      llvm::xxh3_64bits(types::linkName(type) + function.symbol.str() + std::to_string(key));
  module.summaries.methods.aliases.push_back({name, key, method.package == nullptr});
  return {&function, name};
}

/// Returns the types that the descriptor refers to.
std::vector<const Type *> PackageLowerer::prepareDescriptor(const Type *type) {
  std::vector<const Type *> referenced;
  ir::TypeCode code;
  code.linksPointer =
      llvm::isa<types::Named>(type) ||
      (llvm::isa<types::Struct>(type) && !types::methodSet(module.types.pointerTo(type)).empty());
  if (code.linksPointer)
    referenced.push_back(module.types.pointerTo(type));
  if (const auto *array = type->as<types::Array>())
    referenced.push_back(module.types.sliceOf(array->element));
  types::forEachPart(type->underlying(), [&](const Type *part) { referenced.push_back(part); });

  if (!type->isInterface()) {
    for (const types::Member *method : types::methodSet(type)) {
      code.methods.push_back({method->name, method->package, method->type,
                              entryFor(type, *method, methodViaInterface(type, *method),
                                       ir::methodKey(method->name, method->type)),
                              entryFor(type, *method, methodOf(type, *method), 0)});
      referenced.push_back(method->type);
    }
  }
  module.typeCode[type] = std::move(code);
  return referenced;
}

void PackageLowerer::needDescriptor(const Type *type) {
  llvm::SmallVector<const Type *> pending{type};
  while (!pending.empty()) {
    const Type *next = pending.pop_back_val();
    const types::Package *home = ir::Module::homeOf(next);
    if ((home == nullptr || home == &module.package) && !module.typeCode.contains(next))
      llvm::append_range(pending, prepareDescriptor(next));
  }
}

/// An interface with few implementations in its own package mostly holds one of those.
void PackageLowerer::noteImplementations(const types::Member &method) {
  constexpr size_t maxImplementations = 3;
  const auto *named = llvm::dyn_cast<types::Named>(method.holder);
  if (named == nullptr || named->object->package != &module.package)
    return;
  const auto [entry, isNew] = module.likelyCallees.try_emplace({named, method.index});
  if (!isNew)
    return;
  llvm::SmallVector<ir::Function *, 2> callees;
  for (const types::TypeName *name : module.package.typeNames) {
    if (name->methods.empty() || !name->typeParams.empty())
      continue;
    // A value and a pointer to it share the code, unless the value is itself a pointer.
    const Type *concrete = module.types.pointerTo(name->type);
    if (!types::implements(concrete, *named->as<types::Interface>()))
      continue;
    if (callees.size() == maxImplementations)
      return;
    callees.push_back(&methodViaInterface(
        concrete, *types::lookupFieldOrMethod(concrete, method.name, method.package).member));
  }
  entry->second = std::move(callees);
}

void PackageLowerer::needTab(const Type *concrete, const Type *interface) {
  needDescriptor(concrete);
  if (ir::isEmptyInterface(interface) || module.itabs.contains({concrete, interface}))
    return;
  needDescriptor(interface);
  std::vector<ir::Function *> methods;
  for (const types::Method &wanted : interface->as<types::Interface>()->methods)
    methods.push_back(&methodViaInterface(
        concrete, *types::lookupFieldOrMethod(concrete, wanted.name, wanted.package).member));
  module.itabs[{concrete, interface}] = std::move(methods);
}

} // namespace lowgo::lower
