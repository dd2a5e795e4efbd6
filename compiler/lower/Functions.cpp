// A function's variables, and the closures and thunks that capture them.
#include "lower/BodyLowerer.h"
#include "lower/Scopes.h"
#include "syntax/Walk.h"

namespace lowgo::lower {

using ir::Variable;

namespace {

constexpr std::uint64_t maxCopiedCaptureBytes = 128;

/// A closure may hold a copy of a small variable that never changes.
bool needsReference(const Variable *variable) {
  while (variable->outer != nullptr)
    variable = variable->outer;
  return variable->isReassigned || variable->isAddressTaken || variable->role == Variable::Role::Result ||
         variable->type->size() > maxCopiedCaptureBytes;
}

} // namespace

bool containsRecover(const syntax::BlockStmt &body) {
  bool found = false;
  syntax::walk(body, [&](const syntax::Node &node) {
    if (const auto *name = llvm::dyn_cast<syntax::Name>(&node))
      found |= name->role == syntax::Role::Builtin && name->builtin == syntax::Builtin::Recover;
    return !found && !llvm::isa<syntax::FuncLit>(node);
  });
  return found;
}

BodyLowerer::BodyLowerer(PackageLowerer &package, ir::Function &function, Origin origin, BodyLowerer *parent)
    : package(package), function(function), origin(origin), parent(parent),
      build(package.module, function.body, function.pos) {
  function.hasBody = true;
}

const Type *BodyLowerer::substitute(const Type *type) const {
  return type->hasTypeParams() ? build.types.substitute(type, origin.typeParams, origin.typeArgs) : type;
}

const Type *BodyLowerer::typeOf(const syntax::Expr &expr) const {
  using types::Kind;
  switch (expr.type->kind()) {
  case Kind::UntypedBool: return build.boolType();
  case Kind::UntypedInt: return build.intType();
  case Kind::UntypedRune: return build.basic(Kind::Int32);
  case Kind::UntypedFloat: return build.basic(Kind::Float64);
  case Kind::UntypedComplex: return build.basic(Kind::Complex128);
  case Kind::UntypedString: return build.basic(Kind::String);
  default: return substitute(expr.type);
  }
}

Variable *BodyLowerer::newVariable(const types::Var &object, Variable::Role role) {
  const llvm::StringRef unnamed = role == Variable::Role::Result ? "r" : "_";
  Variable *variable = package.module.newVariable(object.name.empty() ? unnamed : object.name,
                                                  substitute(object.type), role, object.pos);
  variable->scope = scopeOf(object, scope, function);
  return variables[&object] = variable;
}

Variable *BodyLowerer::variableOf(const types::Var &object) {
  for (const BodyLowerer *owner = this; owner != nullptr; owner = owner->parent)
    if (Variable *variable = owner->variables.lookup(&object))
      return reach(*owner, variable);
  return package.globalOf(object);
}

/// This function's name for a variable of `owner`, which each function in between captures.
Variable *BodyLowerer::reach(const BodyLowerer &owner, Variable *variable) {
  if (&owner == this)
    return variable;
  Variable *outer = parent->reach(owner, variable);
  Variable *&capture = captures[outer];
  if (capture == nullptr) {
    capture = package.module.newVariable(outer->name, outer->type, Variable::Role::Capture, outer->pos);
    capture->outer = outer;
    if (outer->scope.function != nullptr)
      capture->scope.function = &function;
    outer->isCaptured = true;
    function.captures.push_back(capture);
  }
  return capture;
}

void BodyLowerer::lowerFunction(const syntax::Function &source) {
  function.end = source.body->rightBrace;
  if (source.receiver != nullptr)
    function.parameters.push_back(newVariable(*source.receiver, Variable::Role::Parameter));
  for (const types::Var *parameter : source.params)
    function.parameters.push_back(newVariable(*parameter, Variable::Role::Parameter));
  for (const types::Var *result : source.results)
    function.results.push_back(newVariable(*result, Variable::Role::Result));
  lowerStmts(source.body->stmts);
  finish();
}

void BodyLowerer::finish() {
  function.body.insert(function.body.begin(), prologue.begin(), prologue.end());
  // Only at the end of the outermost function is it known which variables change.
  for (const Expr *closure : closures)
    for (Variable *capture : closure->function->captures)
      capture->byReference = needsReference(capture);
  for (Expr *closure : closures)
    for (auto [operand, capture] : llvm::zip_equal(closure->operands, closure->function->captures))
      if (capture->byReference)
        operand = build.addressOf(operand);
}

/// As in gc, these are `f.func1`, `f.func1.1`, `f.deferwrap1`, `f.gowrap1` and `f-range1`.
ir::Function &BodyLowerer::newInnerFunction(llvm::StringRef kind, const types::Signature *signature) {
  BodyLowerer &namer = writtenFunction();
  const unsigned number = ++namer.innerFunctionCounts[kind];
  const std::string suffix =
      (kind == ".func" && namer.parent != nullptr ? "." : kind.str()) + std::to_string(number);
  ir::Function &inner =
      package.module.newFunction(namer.function.symbol + suffix, signature, ir::Linkage::Private);
  inner.name = package.module.save(namer.function.name + suffix);
  inner.package = function.package;
  inner.pos = build.at.pos;
  return inner;
}

Expr *BodyLowerer::closureOf(ir::Function &inner, const Type *type) {
  if (inner.captures.empty())
    return build.refer(Op::FunctionValue, type, inner);
  const auto outerOf = [&](const Variable *capture) { return build.use(capture->outer); };
  Expr *closure = build.refer(Op::Closure, type, inner, llvm::map_to_vector(inner.captures, outerOf));
  BodyLowerer *outermost = this;
  while (outermost->parent != nullptr)
    outermost = outermost->parent;
  outermost->closures.push_back(closure);
  return closure;
}

Expr *BodyLowerer::lower(const syntax::FuncLit &literal) {
  const Type *type = typeOf(literal);
  ir::Function &inner = newInnerFunction(".func", type->as<types::Signature>());
  inner.summary.mayRecover = containsRecover(*literal.function.body);
  BodyLowerer(package, inner, origin, this).lowerFunction(literal.function);
  return closureOf(inner, type);
}

/// A closure without parameters or results that makes `call` with the operands as they are now.
Expr *BodyLowerer::thunkFor(Expr *call, llvm::StringRef kind) {
  const types::Signature *plain = build.types.signatureOf({}, {});
  if (call->op == Op::CallDirect && call->function->signature == plain)
    return build.refer(Op::FunctionValue, plain, *call->function);
  if (call->op == Op::Call && call->operand()->op == Op::Closure &&
      call->operand()->function->signature == plain)
    return call->operand();

  ir::Function &thunk = newInnerFunction(kind, plain);
  thunk.hasBody = thunk.isWrapper = thunk.alwaysInline = true;
  ir::Builder inner(package.module, thunk.body, build.at.pos);
  Values captured;
  Values operands;
  for (Expr *operand : call->operands) {
    if (operand->isConstant()) {
      operands.push_back(operand);
      continue;
    }
    const llvm::StringRef name =
        operand->op == Op::Variable && !operand->variable->isGlobal() ? operand->variable->name : "arg";
    Variable *capture =
        package.module.newVariable(name, operand->type, Variable::Role::Capture, build.at.pos);
    capture->knownCallee = operand->op == Op::Closure ? operand->function : nullptr;
    thunk.captures.push_back(capture);
    captured.push_back(operand);
    operands.push_back(inner.use(capture));
  }
  finishWrapper(inner, thunk, inner.rebuild(*call, operands));
  return build.refer(captured.empty() ? Op::FunctionValue : Op::Closure, plain, thunk, captured);
}

/// The panic that this call of the function may recover, if any.
Expr *BodyLowerer::recoverClaim() {
  if (claim == nullptr)
    build.into(prologue, [&] {
      build.at.pos = function.pos;
      claim = build.temporaries(build.call(rt::recoverclaim, build.code(function)), {"claim"}).front();
    });
  return claim;
}

} // namespace lowgo::lower
