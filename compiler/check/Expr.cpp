// Expressions in general, names and literals.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<StringRef> undefinedName{"undefined-name", "undefined: {0}"};
constexpr Error<> blankAsValue{"blank-as-value", "_ only discards, and stands for no value or type"};
constexpr Error<> iotaOutsideConst{"iota-outside-const", "iota has a value only inside a const declaration"};
constexpr Error<StringRef> packageAsValue{"package-as-value",
                                          "{0} is a package; name one of its members, as in {0}.Name"};
constexpr Error<Operand> noValueUsed{"no-value-used", "a value is needed here, and {0} gives none"};
constexpr Error<Operand> builtinNotCalled{"builtin-not-called", "{0} has no value of its own; call it"};
constexpr Error<Operand> notAnExpression{"not-an-expression", "a value is needed here, and {0} is a type"};
constexpr Error<Operand> multipleValues{"multiple-values", "one value is needed here, and {0} gives several"};
constexpr Error<StringRef, Expr> notInstantiated{"not-instantiated",
                                                 "the {0} {1} is generic, and needs its type arguments here"};
constexpr Error<size_t> literalTooLong{"literal-too-long",
                                       "number literal is longer than the limit of {0} characters"};
constexpr Error<> guardOutsideSwitch{"guard-outside-switch", ".(type) belongs in the header of a switch"};
constexpr Error<Operand> notAnInterface{"not-an-interface",
                                        "only an interface holds a type to test, and {0} is none"};
constexpr Error<Operand, TypeRef, std::string> impossibleAssertion{"impossible-assertion",
                                                                   "{0} can never hold the type {1}{2}"};

constexpr size_t maxNumberLength = 10000;

Role roleOf(Mode mode) {
  switch (mode) {
  case Mode::Invalid: return Role::Unchecked;
  case Mode::NoValue: return Role::NoValue;
  case Mode::Builtin: return Role::Builtin;
  case Mode::Type: return Role::Type;
  default: return Role::Value;
  }
}

Kind kindOfLiteral(Token token) {
  switch (token) {
  case Token::IntLiteral: return Kind::UntypedInt;
  case Token::FloatLiteral: return Kind::UntypedFloat;
  case Token::ImaginaryLiteral: return Kind::UntypedComplex;
  case Token::RuneLiteral: return Kind::UntypedRune;
  default: return Kind::UntypedString;
  }
}

} // namespace

/// Evaluates anything: values, types, builtins and generics. `hint` is the type of an elided literal.
Operand Checker::evaluate(Expr &expr, TypeRef hint) {
  Operand x = evaluateNode(expr, hint);
  x.expr = &expr;
  if (x.type != nullptr && x.type->kind() == Kind::Invalid)
    x.mode = Mode::Invalid;
  if (x.mode >= Mode::Constant && x.type != nullptr)
    noteSpellingsOfValue(x.type);
  record(x);
  return x;
}

Operand Checker::evaluateNode(Expr &expr, TypeRef hint) {
  switch (expr.kind) {
  case NodeKind::Name: return evaluateName(cast<Name>(expr));
  case NodeKind::BasicLit: return evaluateBasicLit(cast<BasicLit>(expr));
  case NodeKind::CompositeLit: return evaluateCompositeLit(cast<CompositeLit>(expr), hint);
  case NodeKind::FuncLit: return evaluateFuncLit(cast<FuncLit>(expr));
  case NodeKind::ParenExpr: return rejectGeneric(evaluate(*cast<ParenExpr>(expr).inner));
  case NodeKind::SelectorExpr: return evaluateSelector(cast<SelectorExpr>(expr));
  case NodeKind::IndexExpr: return evaluateIndex(cast<IndexExpr>(expr));
  case NodeKind::SliceExpr: return evaluateSlice(cast<SliceExpr>(expr));
  case NodeKind::AssertExpr: return evaluateAssertion(cast<AssertExpr>(expr));
  case NodeKind::UnaryExpr: return evaluateUnary(cast<UnaryExpr>(expr));
  case NodeKind::CallExpr: return evaluateCall(cast<CallExpr>(expr));
  case NodeKind::BinaryExpr: {
    auto &binary = cast<BinaryExpr>(expr);
    const Operand left = checkValue(*binary.left);
    return applyBinary(binary.op, left, checkValue(*binary.right), binary.pos);
  }
  case NodeKind::KeyValue: // Only in a literal whose type is erroneous, where a key may be a field's name.
    use(cast<KeyValue>(expr).value);
    return {};
  default: return {Mode::Type, evaluateTypeLiteral(expr)};
  }
}

void Checker::record(const Operand &x) {
  Expr &expr = *x.expr;
  expr.role = roleOf(x.mode);
  expr.type = x.type;
  expr.constant = x.isConstant() ? package.arena.make<Constant>(x.value) : nullptr;
  expr.builtin = x.builtin;
  expr.addressable = x.mode == Mode::Variable;
  expr.isNil = x.isNil();
}

/// Exactly one value.
Operand Checker::checkValue(Expr &expr, TypeRef hint) {
  return rejectGeneric(requireValue(evaluate(expr, hint)));
}

/// One value, or a generic function for assign() to instantiate.
Operand Checker::checkValueOrGeneric(Expr &expr) { return requireValue(evaluate(expr)); }

Operand Checker::checkValueOrType(Expr &expr) {
  const Operand x = evaluate(expr);
  return rejectGeneric(x.mode == Mode::Type ? x : requireValue(x));
}

Operand Checker::requireValue(const Operand &x) {
  switch (x.mode) {
  case Mode::Invalid: return x;
  case Mode::NoValue: report(x, noValueUsed, x); break;
  case Mode::Builtin: report(x, builtinNotCalled, x); break;
  case Mode::Type: report(x, notAnExpression, x); break;
  default:
    if (!isa<Tuple>(x.type))
      return x;
    report(x, multipleValues, x);
  }
  return {.expr = x.expr};
}

Operand Checker::rejectGeneric(const Operand &x) {
  if (x.generic != nullptr && isa<IndexExpr>(x.expr)) {
    Operand partial = x; // Its constraints may decide the rest.
    inferFromTarget(partial, nullptr);
    partial.expr = x.expr;
    return partial;
  }
  if (x.generic == nullptr && !(x.mode == Mode::Type && genericTypeNamedBy(*x.expr) != nullptr))
    return x;
  report(x, notInstantiated, x.generic != nullptr ? "function" : "type", *x.expr);
  return {.expr = x.expr};
}

/// The values of a list, or of its only expression if that has several. Some may be generic.
Operands Checker::checkValues(List<Expr> exprs) {
  Operands values;
  for (Expr *expr : exprs) {
    const Operand x = evaluate(*expr);
    if (exprs.size() > 1 || x.mode != Mode::Value || !isa<Tuple>(x.type)) {
      values.push_back(requireValue(x));
      continue;
    }
    for (const TypeRef type : cast<Tuple>(x.type)->elements)
      values.push_back({Mode::Value, type, {}, expr});
  }
  return values;
}

/// Evaluates what an error has made pointless, so that its variables and imports count as used.
void Checker::use(List<Expr> exprs) {
  for (Expr *expr : exprs) {
    const auto *name = dyn_cast_if_present<Name>(expr);
    if (expr != nullptr && (name == nullptr || !name->isBlank()))
      evaluate(*expr, context.invalid());
  }
}

Object *Checker::lookup(StringRef name) {
  if (Object *local = scopes.lookup(name))
    return local;
  if (Object *imported = env.file->names.lookup(name)) {
    if (!isa<PackageName>(imported))
      env.file->dotImports.lookup(imported->package)->isUsed = true;
    return imported;
  }
  Object *declared = package.lookup(name);
  return declared != nullptr ? declared : context.predeclared(name);
}

Operand Checker::evaluateName(Name &name) {
  if (name.isBlank())
    return fail(&name, blankAsValue);
  name.object = lookup(name.text);
  if (name.object == nullptr)
    return env.file->hasFailedDotImport ? Operand() : fail(&name, undefinedName, name.text);
  if (name.object->package == nullptr && (name.text == "any" || name.text == "comparable"))
    requireVersion(&name, 18, name.text);
  return operandFor(*name.object, name);
}

Operand Checker::operandFor(Object &object, const Expr &expr) {
  if (object.resolver != nullptr)
    resolve(object);
  noteUse(object);
  noteSpellings(object);
  switch (object.kind) {
  case ObjectKind::Const:
    if (object.package != nullptr || object.name != "iota")
      return {Mode::Constant, object.type, cast<Const>(object).value};
    return env.iota ? Operand{Mode::Constant, object.type, Constant::ofInt(*env.iota)}
                    : fail(&expr, iotaOutsideConst);
  case ObjectKind::Var:
    if (!object.isPackageLevel)
      object.isUsed = true;
    return {Mode::Variable, object.type};
  case ObjectKind::Func: {
    const auto &function = cast<Func>(object);
    const bool isGeneric = function.isGeneric() && isa<Signature>(function.type);
    return {.mode = Mode::Value, .type = object.type, .generic = isGeneric ? &function : nullptr};
  }
  case ObjectKind::TypeName: return {Mode::Type, object.type};
  case ObjectKind::Builtin: return {.mode = Mode::Builtin, .builtin = cast<types::Builtin>(object).id};
  case ObjectKind::Nil: return {Mode::Value, object.type};
  case ObjectKind::PackageName: object.isUsed = true; return fail(&expr, packageAsValue, object.name);
  }
  llvm_unreachable("every object has a kind");
}

/// Records a dependency for the order of initialisation.
void Checker::noteUse(const Object &object) {
  if (!isTrusted && object.isPackageLevel && object.package == &package && !isa<TypeName>(object))
    env.declaration->uses.push_back(declarationOf.lookup(&object)->number);
}

Operand Checker::evaluateBasicLit(const BasicLit &literal) {
  const StringRef text = literal.text;
  if (literal.token == Token::RuneLiteral)
    env.spellings |= SpeltRune;
  if (literal.token <= Token::ImaginaryLiteral) {
    if (text.size() > maxNumberLength)
      return fail(&literal, literalTooLong, maxNumberLength);
    if (env.file->file->languageVersion < 13 &&
        (text.find_first_of("_oOpP") != StringRef::npos || text.starts_with_insensitive("0b") ||
         (text.starts_with_insensitive("0x") && text.ends_with("i"))))
      requireVersion(&literal, 13, "this form of number");
  }
  return checkOverflow(
      {Mode::Constant, basic(kindOfLiteral(literal.token)), folder.ofLiteral(literal.token, text)},
      literal.pos);
}

Operand Checker::evaluateAssertion(AssertExpr &assertion) {
  const Operand x = checkValue(*assertion.operand);
  if (assertion.typeExpr == nullptr)
    return fail(&assertion, guardOutsideSwitch);
  if (!requireInterface(x))
    return {};
  const TypeRef type = checkValueType(*assertion.typeExpr);
  checkAssertable(assertion, x, type);
  return {Mode::CommaOk, type};
}

bool Checker::requireInterface(const Operand &x) {
  if (x.isValid() && !x.type->isInterface())
    report(x, notAnInterface, x);
  return x.isValid() && x.type->isInterface();
}

void Checker::checkAssertable(const Expr &where, const Operand &x, TypeRef type) {
  if (!type->isInterface() && !isa<TypeParam>(type))
    if (const std::string why = whyNotImplements(type, *x.type->as<Interface>(), wording()); !why.empty())
      report(&where, impossibleAssertion, x, type, why);
}

} // namespace lowgo::check
