// Checking declarations on demand, cycles among them, and the declarations of constants and variables.
#include "check/Checker.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace lowgo::check {
namespace {

constexpr Error<StringRef> recursiveType{"recursive-type", "the type {0} contains itself"};
constexpr Error<StringRef> initializationCycle{"initialization-cycle",
                                               "{0} needs its own value to be initialised"};
constexpr Note<StringRef, StringRef> refersTo{"{0} needs {1}"};
constexpr Error<StringRef> missingConstValue{"missing-const-value", "missing value for constant {0}"};
constexpr Error<> extraConstValue{"extra-const-value", "more values than constants"};
constexpr Error<TypeRef> invalidConstType{"invalid-const-type",
                                          "a constant is a boolean, number or string, and {0} is none"};
constexpr Error<Operand> notConstant{"not-constant", "a constant is needed here, and {0} is none"};

constexpr Error<size_t> dependenciesTooDeep{
    "dependencies-too-deep",
    "a chain of declarations that each need a later one is longer than the limit of {0}"};

constexpr size_t maxPendingDeclarations = 100000;
constexpr size_t longestCycleShown = 20;

/// A cycle is blamed on its first member in the source, but on an alias only if it has nothing else.
std::pair<bool, unsigned> blameOrder(const Declaration &declaration) {
  const auto *type = dyn_cast<TypeName>(declaration.object);
  return {type != nullptr && type->isAlias, declaration.number};
}

llvm::SmallVector<Var *, 4> variablesOf(const VarDecl &decl) {
  return llvm::map_to_vector<4>(decl.names, [](const Name *name) { return cast<Var>(name->object); });
}

} // namespace

void Checker::resolve(const Object &object) {
  Declaration &declaration = *declarationOf.lookup(&object);
  Object &subject = *declaration.object;
  if (const auto *name = dyn_cast<TypeName>(&object); name != nullptr && !name->isAlias)
    return;
  // A variable's type is all that its users need, and that may be known before its value is.
  if (object.type != nullptr && declaration.progress == Progress::Started)
    return;
  runStep(declaration, [&] {
    switch (object.kind) {
    case ObjectKind::Const:
      return checkConst(cast<Const>(subject), *cast<ConstDecl>(declaration.decl), declaration.index);
    case ObjectKind::Var: return resolveVar(declaration);
    case ObjectKind::Func: return resolveFunc(cast<Func>(subject));
    default: return resolveAlias(declaration);
    }
  });
  if (subject.type == nullptr)
    subject.type = context.invalid();
}

void Checker::complete(Declaration &declaration) {
  resolve(*declaration.object);
  if (const auto *name = dyn_cast<TypeName>(declaration.object)) {
    if (!name->isAlias)
      name->type->underlying();
    resolveConstraints(*name);
  }
}

/// Runs the step that completes a declaration, once. Returns false if it cannot, as in a cycle.
bool Checker::runStep(Declaration &declaration, llvm::function_ref<void()> step) {
  if (declaration.progress == Progress::Started) {
    const auto cycle =
        llvm::ArrayRef(inProgress).drop_front(llvm::find(inProgress, &declaration) - inProgress.begin());
    const auto *earliest = llvm::min_element(
        cycle, [](const auto *a, const auto *b) { return blameOrder(*a) < blameOrder(*b); });
    reportCycle(cycle, earliest - cycle.begin());
    return false;
  }
  if (declaration.progress == Progress::NotStarted && inProgress.size() == maxPendingDeclarations) {
    report(declaration.object->pos, dependenciesTooDeep, maxPendingDeclarations);
    return false;
  }
  if (declaration.progress == Progress::NotStarted) {
    declaration.progress = Progress::Started;
    inProgress.push_back(&declaration);
    inEnvironmentOf(declaration, [&] {
      step();
      declaration.object->spellings = env.spellings;
    });
    inProgress.pop_back();
    declaration.progress = Progress::Done;
    declaration.object->resolver = nullptr;
  }
  return true;
}

void Checker::inEnvironmentOf(Declaration &declaration, llvm::function_ref<void()> step) {
  const bool isPackageLevel = declaration.object->isPackageLevel;
  const llvm::SaveAndRestore environment(env,
                                         isPackageLevel ? Environment{declaration.file, &declaration} : env);
  const llvm::SaveAndRestore calls(sawCallOrReceive);
  const Scopes::Block block(scopes, /*isolated=*/isPackageLevel);
  step();
}

/// Each declaration needs the next, and the last needs the first. The one at `first` is blamed.
void Checker::reportCycle(llvm::ArrayRef<Declaration *> cycle, size_t first) {
  if (std::exchange(cycle[first]->isBlamedForCycle, true))
    return;

  const auto objectAt = [&](size_t step) { return cycle[(first + step) % cycle.size()]->object; };
  const llvm::SaveAndRestore ownPlace(env.errorPos, Pos());
  diagnostics::Diagnostic &error = report(
      objectAt(0)->pos, isa<TypeName>(objectAt(0)) ? recursiveType : initializationCycle, objectAt(0)->name);
  if (cycle.size() == 1)
    error.message += ": it refers to itself";
  for (size_t step = 0; cycle.size() > 1 && step < std::min(cycle.size(), longestCycleShown); ++step)
    error.note(objectAt(step)->pos, refersTo, objectAt(step)->name, objectAt(step + 1)->name);
}

void Checker::checkConstCounts(const ConstDecl &decl) {
  if (decl.values.size() < decl.names.size())
    report(decl.names[decl.values.size()], missingConstValue, decl.names[decl.values.size()]->text);
  else if (decl.values.size() > decl.names.size())
    report(decl.repeats ? Place(decl.pos) : Place(decl.values[decl.names.size()]), extraConstValue);
}

void Checker::checkConst(Const &constant, const ConstDecl &decl, unsigned index) {
  const llvm::SaveAndRestore iota(env.iota, std::optional(decl.iota));
  const llvm::SaveAndRestore errorPos(env.errorPos, decl.repeats ? constant.pos : Pos());
  const TypeRef type = decl.typeExpr != nullptr ? checkType(*decl.typeExpr) : nullptr;
  const bool isTypeValid = type == nullptr || holdsConstants(type);
  if (!isTypeValid)
    report(decl.typeExpr, invalidConstType, type);
  Operand x = isTypeValid && index < decl.values.size() ? checkValue(*decl.values[index]) : Operand();
  if (x.isValid() && !x.isConstant())
    x = fail(x, notConstant, x);
  if (type != nullptr)
    assign(x, type, {"constant declaration"});
  constant.type = x.isValid() ? x.type : context.invalid();
  constant.value = x.value;
}

void Checker::resolveVar(Declaration &declaration) {
  const auto &decl = *cast<VarDecl>(declaration.decl);
  if (decl.typeExpr == nullptr)
    return checkVarValues(decl, declaration.index);
  declaration.object->type = declaration.index == 0 || decl.typeExpr->type == nullptr
                                 ? checkValueType(*decl.typeExpr)
                                 : decl.typeExpr->type;
  if (!decl.values.empty())
    later([this, &decl, index = declaration.index] { checkVarValues(decl, index); });
}

/// Checks the value of a package-level variable. Where one expression has the values of all, the first
/// variable checks it and the others depend on that one.
void Checker::checkVarValues(const VarDecl &decl, unsigned index) {
  const Use use{"variable declaration"};
  if (decl.values.size() == decl.names.size())
    return initVars(cast<Var>(decl.names[index]->object), decl.values[index], use);
  if (index == 0)
    return initVars(variablesOf(decl), decl.values, use);
  resolve(*decl.names.front()->object);
  noteUse(*decl.names.front()->object);
}

void Checker::checkLocalDecl(Decl &decl) {
  if (auto *type = dyn_cast<TypeDecl>(&decl))
    return checkLocalTypeDecl(*type);
  List<Name> names;
  if (const auto *constants = dyn_cast<ConstDecl>(&decl)) {
    names = constants->names;
    checkConstCounts(*constants);
    for (const auto [index, name] : llvm::enumerate(names))
      checkConst(*newObject<Const>(*name), *constants, index);
  } else {
    const auto &variables = cast<VarDecl>(decl);
    names = variables.names;
    const TypeRef type = variables.typeExpr != nullptr ? checkValueType(*variables.typeExpr) : nullptr;
    for (Name *name : names)
      newLocalVar(*name, type);
    if (!variables.values.empty())
      initVars(variablesOf(variables), variables.values, {"variable declaration"});
  }
  for (const Name *name : names)
    declareLocal(*name->object);
}

void Checker::declareLocal(Object &object) {
  if (object.name == "_")
    return;
  if (isa<Var, Const>(object))
    object.spellings |= env.spellings;
  if (const Object *other = scopes.insert(object)) {
    reportRedeclared(object, *other);
    object.isUsed = true;
  }
}

Var *Checker::newLocalVar(Name &name, TypeRef type) {
  Var *variable = newObject<Var>(name);
  variable->type = type;
  variable->owner = env.function->function;
  if (!name.isBlank())
    localVars.push_back(variable);
  return variable;
}

} // namespace lowgo::check
