#include "lower/StandIns.h"

#include <llvm/ADT/DenseSet.h>

namespace lowgo::lower {

namespace {

const types::Interface &boundOf(const Type *param) { return llvm::cast<types::TypeParam>(param)->bound(); }

/// For a constraint such as `interface{ *T; Set(string) }`, the T. No declared pointer type has methods.
const Type *pointeeWithMethods(const types::Interface &bound) {
  const auto *pointer = bound.terms.empty() ? nullptr : bound.terms.front().type->as<types::Pointer>();
  return pointer != nullptr && !bound.methods.empty() ? pointer->element : nullptr;
}

/// Whether a value of the type would hold a value of the same type, as under `[T ~[1]T]`.
bool isInfinite(const Type *type, llvm::SmallPtrSetImpl<const Type *> &around) {
  if (!llvm::isa<types::Array, types::Struct>(type->underlying()))
    return false;
  if (!around.insert(type).second)
    return true;
  bool found = false;
  types::forEachPart(type->underlying(),
                     [&](const Type *part) { found = found || isInfinite(part, around); });
  around.erase(type);
  return found;
}

/// Makes the type arguments for one function after another.
class StandIns {
public:
  /// The stand-ins print as the package's own types. Belonging to a twin of it, they need no descriptors
  /// here.
  explicit StandIns(const ir::Module &module)
      : types(module.types), home(types.newPackage(module.package.path)) {
    home.name = module.package.name;
  }

  /// Empty if there are none that would do.
  types::TypeList argumentsFor(const types::Func &function) {
    params = function.typeParams;
    names.clear();
    arguments.clear();
    for (const Type *param : params)
      declare(*llvm::cast<types::TypeParam>(param));
    for (const auto [param, argument] : llvm::zip_equal(params, arguments))
      if (const Type *pointee = pointeeWithMethods(boundOf(param)))
        argument = types.pointerTo(substitute(pointee));
    for (const auto [param, name] : llvm::zip_equal(params, names))
      define(*name, param);
    return areUsable() ? types::TypeList(arguments) : types::TypeList();
  }

private:
  const Type *substitute(const Type *type) { return types.substitute(type, params, arguments); }

  void declare(const types::TypeParam &param) {
    types::TypeName &name = *names.emplace_back(home.arena.make<types::TypeName>());
    name.name = param.object->name;
    name.package = &home;
    name.isPackageLevel = true;
    name.localIndex = nextIndex--;
    arguments.push_back(name.type = types.declareNamed(name));
  }

  /// Where any type would do, a string stands in: it is comparable, holds a pointer and needs boxing.
  void define(types::TypeName &name, const Type *param) {
    const types::Interface &bound = boundOf(param);
    llvm::cast<types::Named>(name.type)->setUnderlying(
        bound.terms.empty() ? types.basic(types::Kind::String)
                            : substitute(bound.terms.front().type->underlying()));
    std::vector<types::Func *> methods;
    for (const Type *other : params)
      if (other == param || pointeeWithMethods(boundOf(other)) == param)
        for (const types::Method &method : boundOf(other).methods)
          methods.push_back(declareMethod(name, method));
    std::ranges::sort(methods, {}, &types::Func::name);
    name.methods = home.arena.copy(methods);
  }

  types::Func *declareMethod(const types::TypeName &receiver, const types::Method &wanted) {
    auto *method = home.arena.make<types::Func>();
    method->name = wanted.name;
    method->package = wanted.package != nullptr ? wanted.package : &home;
    method->type = substitute(wanted.signature);
    method->receiverBase = llvm::cast<types::Named>(receiver.type);
    method->linkName = home.arena.save((types::linkName(receiver.type) + "." + wanted.name).str());
    method->decl = home.arena.make<syntax::FuncDecl>();
    method->decl->receiver = home.arena.make<syntax::Field>();
    return method;
  }

  bool areUsable() {
    return llvm::all_of_zip(params, arguments, [&](const Type *param, const Type *argument) {
      llvm::SmallPtrSet<const Type *, 4> around;
      const auto *bound = llvm::cast<types::Interface>(substitute(&boundOf(param)));
      return !isInfinite(argument, around) && types::missingMethod(argument, *bound) == nullptr;
    });
  }

  types::Context &types;
  types::Package &home;
  /// Keeps their symbols apart, and from those of real types, which count upwards.
  unsigned nextIndex = 999'999;
  types::TypeList params;
  llvm::SmallVector<types::TypeName *> names;
  llvm::SmallVector<const Type *> arguments;
};

} // namespace

void declareStandInInstances(PackageLowerer &package) {
  llvm::DenseSet<std::uint32_t> lowered;
  for (const ir::Function &function : package.module.functions)
    lowered.insert(function.pos.index);
  StandIns standIns(package.module);
  for (const types::Func *function : package.module.package.functions)
    if (function->isGeneric() && function->name != "_" && !lowered.contains(function->decl->keywordPos.index))
      if (const types::TypeList arguments = standIns.argumentsFor(*function); !arguments.empty())
        package.functionOf(*function, arguments);
}

} // namespace lowgo::lower
