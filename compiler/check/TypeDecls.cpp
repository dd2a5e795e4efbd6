// Declarations of types, aliases and type parameters.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<> typeParamAsDefinition{"type-param-as-definition",
                                        "a type parameter alone makes no new type"};
constexpr Error<StringRef> fieldAndMethod{"field-and-method", "a field has the name {0} already"};

} // namespace

/// Makes what other declarations may mention before this one is checked.
void Checker::prepareTypeDecl(TypeName &name, const TypeDecl &decl) {
  name.isAlias = decl.isAlias;
  name.typeParams = newTypeParams(decl.typeParams);
  if (!decl.isAlias)
    name.type = context.declareNamed(name, env.typeParams);
  else if (decl.typeParams.empty())
    requireVersion(decl.pos, 9, "a type alias");
  else
    requireVersion(decl.pos, 23, "a generic alias");
}

void Checker::checkLocalTypeDecl(TypeDecl &decl) {
  auto *name = newObject<TypeName>(*decl.name);
  prepareTypeDecl(*name, decl);
  if (!decl.isAlias)
    name->localIndex = localIndexOf(decl);
  declareLocal(*name);
  ++declaring;
  complete(addDeclaration(*name, decl, 0));
  --declaring;
  runPostponed();
}

/// The number must not depend on which bodies have been parsed, so files with skipped ones are parsed again.
unsigned Checker::localIndexOf(const TypeDecl &decl) {
  size_t before = 0;
  for (const std::unique_ptr<File> &file : package.files) {
    const auto [entry, isNew] = localTypesOf.try_emplace(file.get());
    if (isNew)
      entry->second = file->bodiesSkipped ? parseFile(*file->source, ParseMode::Full, discarded)->localTypes
                                          : file->localTypes;
    if (file.get() == env.file->file)
      return before + (llvm::upper_bound(entry->second, decl.pos) - entry->second.begin());
    before += entry->second.size();
  }
  llvm_unreachable("the current file is one of the package's");
}

void Checker::resolveAlias(Declaration &declaration) {
  auto &name = *cast<TypeName>(declaration.object);
  Expr &definition = *cast<TypeDecl>(declaration.decl)->typeExpr;
  bindTypeParams(name.typeParams);
  name.type = checkType(definition);
  if (llvm::is_contained(name.typeParams, name.type)) {
    report(&definition, typeParamAsDefinition);
    name.type = context.invalid();
  }
}

TypeRef Checker::resolveUnderlying(const TypeName &name) {
  Declaration &declaration = *declarationOf.lookup(&name);
  const bool isComplete = runStep(declaration, [&] {
    Expr &definition = *cast<TypeDecl>(declaration.decl)->typeExpr;
    bindTypeParams(name.typeParams);
    TypeRef type = checkType(definition);
    if (isa<TypeParam>(type))
      report(&definition, typeParamAsDefinition);
    llvm::SmallDenseSet<TypeRef, 8> contents;
    if (isa<TypeParam>(type) || (!isTrusted && !completeContents(type, contents)))
      type = context.invalid();
    cast<Named>(name.type)->setUnderlying(type->underlying());
    later([this, &name] { checkMethodsAgainstFields(name); });
  });
  return isComplete ? name.type->underlying() : context.invalid();
}

/// Completes the declared types that a value of `type` holds within itself, and collects what it visits.
/// Returns false if one is in progress, which means that it would hold itself.
bool Checker::completeContents(TypeRef type, llvm::SmallDenseSet<TypeRef, 8> &contents) {
  if (!isa<Array, Struct, Named, TypeParam>(type) || !contents.insert(type).second)
    return true;
  bool isFinite = true;
  const auto *named = dyn_cast<Named>(type);
  if (named == nullptr) {
    forEachPart(type, [&](TypeRef part) { isFinite = isFinite && completeContents(part, contents); });
    return isFinite;
  }
  const TypeRef generic = named->origin->underlying();
  if (!named->origin->isComplete() || (named->typeArgs.empty() && named->outerArgs.empty()))
    return named->origin->isComplete();
  // An instance holds those of its arguments whose parameters its origin holds.
  if (!paramsContainedIn.contains(generic)) {
    llvm::SmallDenseSet<TypeRef, 8> inner;
    completeContents(generic, inner);
    paramsContainedIn[generic] = TypeVector(llvm::make_filter_range(inner, llvm::IsaPred<TypeParam>));
  }
  for (const auto [param, arg] :
       llvm::zip(llvm::concat<const TypeRef>(named->origin->outerArgs, named->object->typeParams),
                 llvm::concat<const TypeRef>(named->outerArgs, named->typeArgs)))
    if (llvm::is_contained(paramsContainedIn[generic], param))
      isFinite = isFinite && completeContents(arg, contents);
  return isFinite;
}

void Checker::checkMethodsAgainstFields(const TypeName &name) {
  const auto *record = name.type->as<Struct>();
  if (record == nullptr || name.methods.empty())
    return;
  for (const types::Field &field : record->fields) {
    const auto *method =
        llvm::partition_point(name.methods, [&](const Func *each) { return each->name < field.name; });
    if (method != name.methods.end() && (*method)->name == field.name && field.package == homeOf(field.name))
      report((*method)->pos, fieldAndMethod, field.name);
  }
}

/// Nothing needs a generic type's constraints while types are being defined, so they are a step of their own.
void Checker::resolveConstraints(const TypeName &name) {
  if (name.typeParams.empty())
    return;
  Declaration &declaration = *declarationOf.lookup(&name);
  if (declaration.constraints != Progress::NotStarted)
    return;
  declaration.constraints = Progress::Started;
  inEnvironmentOf(declaration, [&] {
    bindTypeParams(name.typeParams);
    checkConstraints(cast<TypeDecl>(declaration.decl)->typeParams, name.typeParams);
  });
  declaration.constraints = Progress::Done;
}

TypeRef Checker::newTypeParam(Name &name, unsigned index) {
  auto *object = newObject<TypeName>(name);
  return object->type = context.declareTypeParam(*object, index);
}

TypeList Checker::newTypeParams(List<syntax::Field> fields) {
  if (!fields.empty())
    requireVersion(fields.front(), 18, "a type parameter");
  TypeVector params;
  for (const syntax::Field *field : fields)
    params.push_back(newTypeParam(*field->name, params.size()));
  return package.arena.copy(params);
}

void Checker::bindTypeParams(TypeList params) {
  for (const TypeRef param : params)
    declareLocal(const_cast<TypeName &>(*cast<TypeParam>(param)->object));
}

void Checker::checkConstraints(List<syntax::Field> fields, TypeList params) {
  TypeRef constraint = nullptr;
  for (const auto [index, field] : llvm::enumerate(fields)) {
    if (index == 0 || field->typeExpr != fields[index - 1]->typeExpr)
      constraint = checkConstraint(*field->typeExpr);
    const_cast<TypeParam *>(cast<TypeParam>(params[index]))->constraint = constraint;
  }
}

} // namespace lowgo::check
