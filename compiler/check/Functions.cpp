// Signatures, receivers and bodies.
#include "check/Checker.h"
#include "diagnostics/Crash.h"

namespace lowgo::check {
namespace {

constexpr Error<StringRef> entryPointSignature{
    "entry-point-signature",
    "the runtime calls {0}, so it takes nothing, returns nothing and is not generic"};
constexpr Error<TypeRef, StringRef> invalidReceiver{"invalid-receiver", "{0} cannot get this method: {1}"};
constexpr Error<Expr> receiverParamNotName{"receiver-param-not-name",
                                           "a receiver only names its type's parameters, and {0} is no name"};
constexpr Error<size_t, StringRef, size_t> receiverParamCount{
    "receiver-param-count", "the receiver declares {0} type parameters, but {1} has {2}"};
constexpr Error<> misplacedDots{"misplaced-dots", "only a function's last parameter may have ..."};
constexpr Error<StringRef> bodyRequired{"body-required", "{0} needs a body"};
constexpr Error<> missingReturn{"missing-return",
                                "the function can get to this } without returning its results"};
constexpr Error<StringRef> unusedVariable{"unused-variable",
                                          "the variable {0} is never read; use it, or write _ in its place"};

/// Why a type, or what it points to, cannot have a method that is declared in `package`.
StringRef faultOfReceiver(TypeRef base, const Package &package) {
  const auto *named = dyn_cast<Named>(base);
  if (isa<Basic>(base) || (named != nullptr && named->object->package != &package))
    return "it belongs to another package";
  if (named == nullptr)
    return "it is not a defined type or a pointer to one";
  if (isa<Pointer, Interface>(named->underlying()) || named->underlyingKind() == Kind::UnsafePointer)
    return "pointers and interfaces get no methods by declaration";
  return "";
}

} // namespace

void Checker::resolveFunc(Func &function) {
  FuncDecl &decl = *function.decl;
  if (function.isMethod()) {
    checkReceiver(function);
  } else {
    function.typeParams = newTypeParams(decl.typeParams);
    bindTypeParams(function.typeParams);
    checkConstraints(decl.typeParams, function.typeParams);
  }
  const Signature *signature = checkSignature(*decl.function.signature);
  function.type = signature;
  const bool isEntryPoint = function.name == "init" || (function.name == "main" && package.name == "main");
  if (isEntryPoint && !function.isMethod() &&
      (function.isGeneric() || !signature->params.empty() || !signature->results.empty()))
    report(function.pos, entryPointSignature, function.name);
  if (!decl.function.hasBody() && !function.isMethod() && (function.isGeneric() || function.name == "init"))
    report(function.pos, bodyRequired, function.isGeneric() ? "a generic function" : "func init");
}

void Checker::checkReceiver(Func &function) {
  Expr &expr = *function.decl->receiver->typeExpr;
  auto *star = dyn_cast<UnaryExpr>(unparen(&expr));
  const auto *instance = dyn_cast<IndexExpr>(unparen(star != nullptr ? star->operand : &expr));
  TypeRef type = instance != nullptr ? checkGenericReceiver(function, *instance) : checkValueType(expr);
  if (instance != nullptr) {
    type = star != nullptr ? context.pointerTo(type) : type;
    record({Mode::Type, type, {}, &expr});
  }
  later([this, &expr, type, isGeneric = instance != nullptr] {
    const TypeRef base = withoutPointer(type);
    StringRef fault = faultOfReceiver(base, package);
    if (fault.empty() && !isGeneric && !cast<Named>(base)->typeArgs.empty())
      fault = "it is an instance, whose methods come from its generic type";
    if (!fault.empty())
      report(&expr, invalidReceiver, base, fault);
  });
}

/// Declares the type parameters of a receiver `T[P, Q]`, with the constraints of T's own.
TypeRef Checker::checkGenericReceiver(Func &function, const IndexExpr &instance) {
  const Operand base = evaluate(*instance.operand);
  TypeVector params;
  for (Expr *index : instance.indices) {
    auto *name = dyn_cast<Name>(unparen(index));
    Name blank;
    blank.text = "_";
    if (name == nullptr)
      report(index, receiverParamNotName, *index);
    params.push_back(newTypeParam(name != nullptr ? *name : blank, params.size()));
  }
  function.typeParams = package.arena.copy(params);
  bindTypeParams(params);

  if (!base.isValid())
    return context.invalid();
  const auto *named = base.mode == Mode::Type ? dyn_cast<Named>(base.type) : nullptr;
  const auto *name = dyn_cast<Name>(instance.operand);
  if (named == nullptr || name == nullptr || name->object != named->object ||
      named->object->package != &package) {
    report(&instance, invalidReceiver, base.type != nullptr ? base.type : context.invalid(),
           "this package has no such generic type");
    return context.invalid();
  }
  const TypeList own = named->object->typeParams;
  if (own.size() != params.size()) {
    report(&instance, receiverParamCount, params.size(), name->text, own.size());
    return context.invalid();
  }
  resolveConstraints(*named->object);
  for (const auto [param, original] : llvm::zip(params, own)) {
    if (const TypeRef constraint = cast<TypeParam>(original)->constraint)
      const_cast<TypeParam *>(cast<TypeParam>(param))->constraint =
          context.substitute(constraint, own, params);
    typeFlows.push_back({original, param, false, instance.pos});
  }
  return context.instantiate(named, params);
}

TypeVector Checker::checkParamTypes(List<syntax::Field> fields, bool mayBeVariadic) {
  TypeVector types;
  for (const auto [index, field] : llvm::enumerate(fields)) {
    auto *dots = dyn_cast<DotsType>(field->typeExpr);
    if (index != 0 && field->typeExpr == fields[index - 1]->typeExpr) {
      types.push_back(types.back());
    } else if (dots == nullptr) {
      types.push_back(checkValueType(*field->typeExpr));
    } else {
      if (!mayBeVariadic || index + 1 != fields.size())
        report(dots, misplacedDots);
      types.push_back(context.sliceOf(checkValueType(*dots->element)));
      record({Mode::Type, types.back(), {}, dots});
    }
  }
  return types;
}

const Signature *Checker::checkSignature(FuncType &type) {
  const TypeVector params = checkParamTypes(type.params, /*mayBeVariadic=*/true);
  const TypeVector results = checkParamTypes(type.results, /*mayBeVariadic=*/false);
  const bool variadic = !params.empty() && isa<DotsType>(type.params.back()->typeExpr);

  llvm::SmallDenseMap<StringRef, Pos, 8> names;
  for (const syntax::Field *field : llvm::concat<syntax::Field *const>(type.params, type.results)) {
    if (isTrusted || field->name == nullptr || field->name->isBlank())
      continue;
    const StringRef name = field->name->text;
    if (const auto [other, isNew] = names.try_emplace(name, field->pos); !isNew)
      reportRedeclared({.pos = field->pos, .name = name}, {.pos = other->second, .name = name});
  }
  const Signature *signature = context.signatureOf(params, results, variadic);
  record({Mode::Type, signature, {}, &type});
  return signature;
}

void Checker::checkFuncDecl(Func &function) {
  const diagnostics::Activity activity("checking", function.name);
  inEnvironmentOf(*declarationOf.lookup(&function), [&] {
    env.typeParams = function.typeParams;
    bindTypeParams(function.typeParams);
    checkBody(function.decl->function, function.decl->receiver);
  });
  function.isBodyChecked.store(true, std::memory_order_release);
}

/// The function's block is open.
void Checker::checkBody(Function &function, const syntax::Field *receiver) {
  FunctionState state{&function, cast<Signature>(function.signature->type)};
  const llvm::SaveAndRestore inside(env.function, &state);
  const llvm::SaveAndRestore<Spellings> ownSpellings(env.spellings, 0);
  const auto declareAll = [&](List<syntax::Field> fields) {
    Var **variables = package.arena.allocate<Var *>(fields.size());
    llvm::transform(fields, variables, [&](const syntax::Field *field) { return declareParam(*field); });
    return List<Var>(variables, fields.size());
  };
  function.receiver = receiver != nullptr ? declareParam(*receiver) : nullptr;
  function.params = declareAll(function.signature->params);
  function.results = declareAll(function.signature->results);
  if (function.body == nullptr)
    return;

  const size_t outerVars = localVars.size();
  checkStmts(function.body->stmts);
  if (state.usesLabels)
    checkLabels(*function.body, *diagnostics);
  if (!function.results.empty() && !isTerminating(*function.body))
    report(function.body->rightBrace, missingReturn);
  for (const Var *variable : llvm::drop_begin(localVars, outerVars))
    if (!variable->isUsed)
      report(variable->pos, unusedVariable, variable->name);
  localVars.resize(outerVars);
}

Var *Checker::declareParam(const syntax::Field &field) {
  Name unnamed;
  unnamed.pos = field.pos;
  Var *variable = newObject<Var>(field.name != nullptr ? *field.name : unnamed);
  variable->type = field.typeExpr->role == Role::Type ? field.typeExpr->type : context.invalid();
  variable->owner = env.function->function;
  variable->spellings = spellingsIn(*field.typeExpr);
  if (field.name != nullptr)
    declareLocal(*variable);
  return variable;
}

Operand Checker::evaluateFuncLit(FuncLit &literal) {
  const Signature *signature = checkSignature(*literal.function.signature);
  const auto check = [this, &literal] {
    const Scopes::Block block(scopes);
    const llvm::SaveAndRestore calls(sawCallOrReceive);
    checkBody(literal.function, nullptr);
  };
  // At package level the body may mention the declaration that is in progress.
  if (env.function == nullptr)
    later(check);
  else
    check();
  return {Mode::Value, signature};
}

} // namespace lowgo::check
