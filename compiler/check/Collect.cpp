// Makes an object for each package-level declaration, and gives methods to their types. No type is evaluated.
#include "check/Checker.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace lowgo::check {
namespace {

constexpr Error<StringRef> redeclared{"redeclared", "the name {0} is taken in this block"};
constexpr Error<StringRef, StringRef> methodRedeclared{"method-redeclared", "{0} has a method {1} already"};
constexpr Error<StringRef> mustBeFunc{"must-be-func",
                                      "at package level, the name {0} is kept for a function"};
constexpr Note<StringRef> otherDeclaration{"the earlier {0} is here"};

/// The name in a receiver type such as `*T[P]`, or null. Counts the stars.
const Name *baseNameOf(const Expr *type, unsigned &stars) {
  for (;;) {
    type = unparen(type);
    if (const auto *pointer = dyn_cast<UnaryExpr>(type)) {
      ++stars;
      type = pointer->operand;
    } else if (const auto *instance = dyn_cast<IndexExpr>(type)) {
      return dyn_cast<Name>(instance->operand);
    } else {
      return dyn_cast<Name>(type);
    }
  }
}

/// Calls `visit` with each name that `decl` declares. A method's is `T.m`.
void forEachDeclaredName(const Decl &decl, llvm::function_ref<void(StringRef)> visit) {
  if (const auto *type = dyn_cast<TypeDecl>(&decl)) {
    visit(type->name->text);
  } else if (const auto *function = dyn_cast<FuncDecl>(&decl)) {
    unsigned stars = 0;
    const Name *base =
        function->receiver != nullptr ? baseNameOf(function->receiver->typeExpr, stars) : nullptr;
    if (base != nullptr)
      visit(base->text.str() + "." + function->name->text.str());
    else if (function->name->text != "init")
      visit(function->name->text);
  } else {
    for (const Name *name : isa<VarDecl>(decl) ? cast<VarDecl>(decl).names : cast<ConstDecl>(decl).names)
      visit(name->text);
  }
}

} // namespace

void Checker::collectDeclarations() {
  llvm::StringSet<> overlaid;
  for (const FileScope &scope : fileScopes)
    if (scope.file->isOverlay)
      for (const Decl *decl : scope.file->decls)
        forEachDeclaredName(*decl, [&](StringRef name) { overlaid.insert(name); });
  overlaid.erase("_");

  const llvm::StringSet<> none;
  for (FileScope &scope : fileScopes) {
    env.file = &scope;
    for (Decl *decl : scope.file->decls)
      collect(*decl, scope.file->isOverlay ? none : overlaid);
  }
}

void Checker::collect(Decl &decl, const llvm::StringSet<> &replaced) {
  bool keepsSome = replaced.empty();
  if (!keepsSome)
    forEachDeclaredName(decl, [&](StringRef name) {
      env.file->hasReplacedDecls |= replaced.contains(name);
      keepsSome |= !replaced.contains(name);
    });
  auto *function = dyn_cast<FuncDecl>(&decl);
  if (function != nullptr && (keepsSome || (function->name->text == "init" && function->receiver == nullptr)))
    return collectFunction(*function);
  if (!keepsSome)
    return;

  // Where a line declares several names, those that are replaced become blank.
  const auto add = [&](Object *object, size_t index) {
    if (replaced.contains(object->name))
      object->name = "_";
    addDeclaration(*object, decl, index);
    declareInPackage(*object);
  };
  if (auto *type = dyn_cast<TypeDecl>(&decl)) {
    add(package.typeNames.emplace_back(newObject<TypeName>(*type->name)), 0);
    prepareTypeDecl(*package.typeNames.back(), *type);
  } else if (auto *constants = dyn_cast<ConstDecl>(&decl)) {
    checkConstCounts(*constants);
    for (const auto [index, name] : llvm::enumerate(constants->names))
      add(newObject<Const>(*name), index);
  } else {
    for (const auto [index, name] : llvm::enumerate(cast<VarDecl>(decl).names)) {
      add(package.variables.emplace_back(newObject<Var>(*name)), index);
      package.variables.back()->decl = cast<VarDecl>(&decl);
    }
  }
}

void Checker::collectFunction(FuncDecl &decl) {
  Func *function = package.functions.emplace_back(newObject<Func>(*decl.name));
  function->decl = &decl;
  function->file = env.file->file;
  addDeclaration(*function, decl, 0);
  if (decl.receiver == nullptr && function->name != "init")
    declareInPackage(*function);
}

Declaration &Checker::addDeclaration(Object &object, Decl &decl, unsigned index) {
  object.resolver = this;
  object.isPackageLevel = env.function == nullptr;
  Declaration &declaration = declarations.emplace_back(
      Declaration{&object, &decl, env.file, index, static_cast<unsigned>(declarations.size())});
  declarationOf[&object] = &declaration;
  return declaration;
}

void Checker::declareInPackage(Object &object) {
  if (!isa<Func>(object) && (object.name == "init" || (object.name == "main" && package.name == "main")))
    report(object.pos, mustBeFunc, object.name);
  else if (object.name == "_")
    return;
  else if (const auto [entry, isNew] = package.scope.try_emplace(object.name, &object); !isNew)
    reportRedeclared(object, *entry->second);
}

void Checker::reportRedeclared(const Object &object, const Object &other) {
  report(object.pos, redeclared, object.name).note(other.pos, otherDeclaration, other.name);
}

/// The declared type of this package that the receiver names, perhaps through aliases, or null.
TypeName *Checker::receiverBaseOf(const FuncDecl &decl, bool &isPointer) {
  unsigned stars = 0;
  llvm::SmallPtrSet<const TypeName *, 4> aliases;
  for (const Expr *type = decl.receiver->typeExpr;;) {
    const Name *name = baseNameOf(type, stars);
    auto *object = name != nullptr ? dyn_cast_if_present<TypeName>(package.lookup(name->text)) : nullptr;
    if (object == nullptr || stars > 1 || !aliases.insert(object).second)
      return nullptr;
    isPointer = stars == 1;
    if (!object->isAlias)
      return object;
    type = cast<TypeDecl>(declarationOf.lookup(object)->decl)->typeExpr;
  }
}

void Checker::attachMethods() {
  llvm::MapVector<TypeName *, llvm::SmallVector<Func *>> methodsOf;
  for (Func *function : package.functions) {
    TypeName *base =
        function->isMethod() ? receiverBaseOf(*function->decl, function->hasPointerReceiver) : nullptr;
    if (base == nullptr)
      continue;
    function->receiverBase = cast<Named>(base->type);
    if (function->name != "_")
      methodsOf[base].push_back(function);
  }
  for (auto &[base, methods] : methodsOf) {
    llvm::sort(methods, [](const Func *a, const Func *b) {
      return std::tie(a->name, a->pos) < std::tie(b->name, b->pos);
    });
    llvm::SmallVector<Func *> distinct;
    for (Func *method : methods) {
      if (distinct.empty() || distinct.back()->name != method->name)
        distinct.push_back(method);
      else
        report(method->pos, methodRedeclared, base->name, method->name)
            .note(distinct.back()->pos, otherDeclaration, method->name);
    }
    base->methods = package.arena.copy(distinct);
  }
}

} // namespace lowgo::check
