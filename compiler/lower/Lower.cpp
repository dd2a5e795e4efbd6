#include "lower/Lower.h"

#include "diagnostics/Crash.h"
#include "lower/BodyLowerer.h"
#include "lower/Embed.h"
#include "lower/Inline.h"
#include "lower/StandIns.h"
#include "lower/StaticData.h"

namespace lowgo::lower {

namespace {

bool hasDescriptor(const types::TypeName &name) {
  if (name.isAlias || !name.typeParams.empty() || name.name == "_")
    return false;
  const auto *interface = name.type->as<types::Interface>();
  return interface == nullptr || interface->isBasic();
}

/// Importers rely on the package to define all that it declares.
void declareEverything(PackageLowerer &package) {
  const types::Package &source = package.module.package;
  for (const types::Func *function : source.functions)
    if (!function->isGeneric() && function->name != "_")
      package.functionOf(*function);
  for (const types::Var *variable : source.variables)
    if (variable->name != "_")
      package.globalOf(*variable);
  for (const types::TypeName *name : source.typeNames)
    if (hasDescriptor(*name))
      package.needDescriptor(name->type);
}

void defineInitializer(PackageLowerer &package) {
  ir::Module &module = package.module;
  const std::string prefix = ir::symbolPrefix(module.package.path);
  ir::Function &init =
      module.newFunction(prefix + "..init", module.types.signatureOf({}, {}), ir::Linkage::Exported);
  init.name = module.save(prefix + ".init");
  if (!module.package.files.empty())
    init.pos = module.package.files.front()->packageName->pos;
  BodyLowerer(package, init, {}).lowerInitializers();
}

/// Defining a function may declare more.
void defineFunctionsFrom(size_t first, PackageLowerer &package, Inliner &inliner) {
  ir::Module &module = package.module;
  for (size_t index = first; index < module.functions.size(); ++index) {
    ir::Function &function = module.functions[index];
    if (function.linkage == ir::Linkage::Imported)
      continue;
    package.define(function);
    const diagnostics::Activity activity("inlining calls in", function.symbol);
    if (module.optimize && package.inputs.inlines)
      inliner.inlineCallsIn(function);
  }
}

} // namespace

void BodyLowerer::lowerInitializers() {
  runsOnce = true;
  const types::Package &source = package.module.package;
  for (const types::Var *variable : source.variables)
    if (!variable->decl->embeds.empty() && variable->name != "_")
      initializeGlobal(build, *package.globalOf(*variable),
                       embeddedValue(build, variable->type, package.inputs.embeddedFiles(*variable->decl)));

  for (const types::Initializer &initializer : source.initOrder) {
    origin.file = initializer.file;
    const At at(build, initializer.variables.front()->pos);
    initialLiteral = order::literalOf(*initializer.value);
    const Values values = lowerValues(const_cast<syntax::Expr *>(initializer.value));
    build.endOrder();
    for (const auto [variable, value] : llvm::zip_equal(initializer.variables, values)) {
      if (variable->name == "_")
        store({}, value);
      else
        initializeGlobal(build, *package.globalOf(*variable), assignable(value, variable->type));
    }
  }

  for (const types::Func *declared : source.functions) {
    if (isInitFunction(*declared)) {
      ir::Function &init = package.functionOf(*declared);
      init.noInline = true;
      build.evaluate(build.call(init, {}));
    }
  }
  finish();
}

void lowerPackage(ir::Module &module, const Inputs &inputs) {
  PackageLowerer package(module, inputs);
  declareEverything(package);
  defineInitializer(package);
  Inliner inliner(package);
  defineFunctionsFrom(0, package, inliner);
  if (module.journal) {
    const size_t defined = module.functions.size();
    declareStandInInstances(package);
    defineFunctionsFrom(defined, package, inliner);
  }
}

} // namespace lowgo::lower
