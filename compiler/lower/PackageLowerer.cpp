#include "lower/PackageLowerer.h"

#include "check/Check.h"
#include "diagnostics/Crash.h"
#include "lower/BodyLowerer.h"
#include "lower/Intrinsics.h"
#include "lower/Library.h"
#include "types/Limits.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::lower {

using ir::Linkage;
using syntax::Pragma;

namespace {

std::string spellTypeArgs(types::TypeList typeArgs) {
  if (typeArgs.empty())
    return "";
  return "[" + llvm::join(llvm::map_range(typeArgs, types::linkName), ",") + "]";
}

const Type *receiverTypeOf(const types::Func &method, types::TypeList typeArgs) {
  types::Context &context = method.type->context();
  const Type *base =
      typeArgs.empty() ? method.receiverBase : context.instantiate(method.receiverBase, typeArgs);
  return method.hasPointerReceiver ? context.pointerTo(base) : base;
}

std::string nameOf(const types::Func &object, types::TypeList typeArgs, llvm::StringRef spelledArgs) {
  if (!object.linkName.empty())
    return object.linkName.str();
  if (object.isMethod())
    return methodName(receiverTypeOf(object, typeArgs), object.name, spelledArgs);
  return (ir::symbolPrefix(object.package->path) + "." + object.name + spelledArgs).str();
}

const types::Signature *signatureOf(const types::Func &object, types::TypeList typeArgs) {
  types::Context &context = object.type->context();
  const auto *declared = object.signature();
  if (!typeArgs.empty())
    declared = llvm::cast<types::Signature>(context.substitute(declared, object.typeParams, typeArgs));
  if (!object.isMethod())
    return declared;
  llvm::SmallVector<const Type *> parameters{receiverTypeOf(object, typeArgs)};
  llvm::append_range(parameters, declared->params);
  return context.signatureOf(parameters, declared->results, declared->variadic);
}

/// Nothing imports a command, so LLVM may treat its symbols as it likes.
Linkage linkageOfOwn(const types::Object &object, llvm::StringRef linkName) {
  const bool isPrivate = object.name == "_" || isInitFunction(object) ||
                         (object.package->path == "main" && object.name != "main" && linkName.empty());
  return isPrivate ? Linkage::Private : Linkage::Exported;
}

/// Only in a private copy can LLVM rely on what the callers pass. That matters most for a func value, which
/// it can then call directly, and costs a command nothing that it could have shared.
Linkage linkageOfInstance(const ir::Module &module, const types::Signature &signature) {
  const auto isFunc = [](const Type *type) { return type->as<types::Signature>() != nullptr; };
  return module.package.path == "main" || llvm::any_of(signature.params, isFunc) ? Linkage::Private
                                                                                 : Linkage::Shared;
}

void applyPragmas(ir::Function &function, syntax::PragmaSet pragmas) {
  function.leaksUintptrs = pragmas.has(Pragma::UintptrEscapes);
  function.keepsUintptrs = pragmas.has(Pragma::UintptrKeepAlive) || function.leaksUintptrs;
  function.noInline = pragmas.has(Pragma::NoInline);
  function.alwaysInline = pragmas.has(Pragma::Inline);
  function.isWrapper = pragmas.has(Pragma::Wrapper);
}

} // namespace

bool isInitFunction(const types::Object &object) {
  const auto *function = llvm::dyn_cast<types::Func>(&object);
  return function != nullptr && function->name == "init" && !function->isMethod();
}

ir::Function &PackageLowerer::functionOf(const types::Func &object, types::TypeList typeArgs) {
  if (!typeArgs.empty()) {
    unsigned &count = instanceCounts[&object];
    types::admitInstance(object, typeArgs, count);
    const std::string symbol = nameOf(object, typeArgs, spellTypeArgs(typeArgs));
    ir::Function *&instance = sharedFunctions[symbol];
    if (instance == nullptr) {
      ++count;
      instance = &declareFunction(object, typeArgs, symbol);
    }
    return *instance;
  }
  ir::Function *&function = plainFunctions[&object];
  if (function == nullptr) {
    std::string symbol = nameOf(object, {}, "");
    if (isInitFunction(object))
      symbol += "." + std::to_string(initFunctions++);
    else if (object.name == "_")
      symbol += "." + std::to_string(plainFunctions.size());
    function = &declareFunction(object, {}, symbol);
  }
  return *function;
}

ir::Function &PackageLowerer::declareFunction(const types::Func &object, types::TypeList typeArgs,
                                              llvm::StringRef symbol) {
  ir::Function &function = module.newFunction(symbol, signatureOf(object, typeArgs), Linkage::Imported);
  function.package = object.package;
  function.pos = object.decl->keywordPos;
  applyPragmas(function, object.decl->pragmas);
  library::applyKnownTraits(function);

  const IntrinsicBody intrinsic = intrinsicBodyOf(object);
  const bool hasCode = object.decl->function.hasBody() || intrinsic;
  const bool isOwn = object.package == &module.package;
  if (!hasCode) {
    if (object.decl->pragmas.has(Pragma::NoEscape))
      function.summary.leaks.resize(function.signature->params.size());
    return function;
  }
  if (!typeArgs.empty()) {
    function.linkage = linkageOfInstance(module, *function.signature);
    function.name = module.save(nameOf(object, typeArgs, "[...]"));
  } else if (isOwn) {
    function.linkage = linkageOfOwn(object, object.linkName);
  } else {
    if (const ir::Summaries *summaries = inputs.summariesOf(*object.package))
      function.summary = summaries->functions.lookup(symbol);
    if (function.summary.inlineCost == ir::FunctionSummary::neverInlined)
      return function;
  }

  if (intrinsic) {
    function.summary.mayRecover = false;
    definitions[&function] = [this, &function, intrinsic] { defineIntrinsic(module, function, intrinsic); };
    return function;
  }
  if (function.linkage != Linkage::Imported) {
    check::ensureBodyChecked(object);
    function.summary.mayRecover = function.isWrapper || containsRecover(*object.decl->function.body);
  }
  definitions[&function] = [this, &function, &object, arguments = typeArgs.vec()] {
    check::ensureBodyChecked(object);
    BodyLowerer(*this, function, {object.file, object.typeParams, arguments})
        .lowerFunction(object.decl->function);
  };
  return function;
}

void PackageLowerer::define(ir::Function &function) {
  const auto found = definitions.find(&function);
  if (found == definitions.end())
    return;
  const std::function<void()> definition = std::move(found->second);
  definitions.erase(found);
  const diagnostics::Activity activity("lowering", function.symbol);
  definition();
}

ir::Variable *PackageLowerer::globalOf(const types::Var &object) {
  ir::Variable *&global = globals[&object];
  if (global != nullptr)
    return global;
  Linkage linkage = Linkage::Imported;
  if (object.package == &module.package) {
    // Of two declarations that a linkname joins, the one with an initialiser is the definition.
    const bool mayBeReference = !object.linkName.empty() && object.decl->values.empty();
    linkage = mayBeReference ? Linkage::Weak : linkageOfOwn(object, object.linkName);
  }
  global =
      object.linkName.empty()
          ? module.newGlobal(ir::symbolPrefix(object.package->path) + "." + object.name, object.type, linkage)
          : module.newGlobal(object.linkName, object.type, linkage);
  global->pos = object.pos;
  return global;
}

} // namespace lowgo::lower
