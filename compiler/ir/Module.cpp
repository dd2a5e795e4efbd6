#include "ir/Module.h"

#include "types/Object.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::ir {

Variable *Module::newVariable(llvm::StringRef name, const Type *type, Variable::Role role, source::Pos pos) {
  return new (arena) Variable{.name = name, .type = type, .pos = pos, .role = role};
}

Variable *Module::newGlobal(const llvm::Twine &symbol, const Type *type, Linkage linkage) {
  Variable *global = newVariable(save(symbol), type, Variable::Role::Global);
  global->linkage = linkage;
  globals.push_back(global);
  return global;
}

Variable *Module::newData(const Type *type, Expr *initial, bool isReadOnly) {
  Variable *data =
      newGlobal(symbolPrefix(package.path) + "..data" + llvm::Twine(globals.size()), type, Linkage::Private);
  data->initial = initial;
  data->isReadOnly = isReadOnly;
  return data;
}

Function &Module::newFunction(const llvm::Twine &symbol, const types::Signature *signature, Linkage linkage) {
  const llvm::StringRef saved = save(symbol);
  return functions.emplace_back(Function{
      .symbol = saved, .name = saved, .package = &package, .signature = signature, .linkage = linkage});
}

void Module::defineAnonymously(Function &function) {
  function.hasBody = true;
  for (const Type *type : function.signature->params)
    function.parameters.push_back(newVariable("p", type, Variable::Role::Parameter));
  for (const Type *type : function.signature->results)
    function.results.push_back(newVariable("r", type, Variable::Role::Result));
}

const types::Package *Module::homeOf(const Type *type) {
  if (const auto *pointer = llvm::dyn_cast<types::Pointer>(type))
    type = pointer->element;
  const auto *named = llvm::dyn_cast<types::Named>(type);
  if (named == nullptr || named->origin != named || !named->object->isPackageLevel)
    return nullptr;
  return named->object->package;
}

std::string symbolPrefix(llvm::StringRef path) {
  const size_t lastElement = path.rfind('/') + 1;
  std::string prefix;
  for (const auto [index, letter] : llvm::enumerate(path)) {
    if ((letter == '.' && index >= lastElement) || letter == '%' || letter == '"' || letter <= ' ')
      prefix += "%" + llvm::toHex(llvm::StringRef(&letter, 1), /*LowerCase=*/true);
    else
      prefix += letter;
  }
  return prefix;
}

} // namespace lowgo::ir
