// Interface types and constraints. What they embed is flattened into methods and terms at once.
#include "check/Checker.h"

namespace lowgo::check {
namespace {

constexpr Error<> blankMethod{"blank-method", "an interface's method needs a name other than _"};
constexpr Error<StringRef> duplicateMethod{"duplicate-method", "this interface has a method {0} already"};
constexpr Error<> typeParamAsTerm{
    "type-param-as-term",
    "a type parameter describes no set of types, so it is no constraint or part of one"};
constexpr Error<TypeRef> invalidTilde{"invalid-tilde",
                                      "~ needs an underlying type that is no interface, and {0} is none"};
constexpr Error<TypeRef> interfaceInUnion{
    "interface-in-union", "a union takes no interface with methods or comparable, such as {0}"};
constexpr Error<TypeRef, TypeRef> overlappingTerms{"overlapping-terms",
                                                   "{0} admits a type that {1} admits already"};
constexpr Error<size_t> tooManyTerms{"too-many-terms", "a union has more than the limit of {0} terms"};
constexpr Note<StringRef> otherMethod{"the earlier {0} is here"};

constexpr size_t maxTerms = 100;

llvm::SmallVector<Expr *> termExprsOf(Expr *expr) {
  llvm::SmallVector<Expr *> terms;
  for (auto *bar = dyn_cast<BinaryExpr>(expr); bar != nullptr && bar->op == Token::Or;
       bar = dyn_cast<BinaryExpr>(expr)) {
    terms.push_back(bar->right);
    expr = bar->left;
  }
  terms.push_back(expr);
  std::ranges::reverse(terms);
  return terms;
}

} // namespace

TypeRef Checker::checkInterfaceType(InterfaceType &type) {
  struct Origin {
    const Signature *signature;
    Pos pos;
    bool isExplicit;
  };
  llvm::SmallVector<Method, 8> methods;
  llvm::SmallDenseMap<std::pair<StringRef, const Package *>, Origin, 8> origins;
  const auto addMethod = [&](const Method &method, Pos pos, bool isExplicit) {
    const auto [entry, isNew] =
        origins.try_emplace({method.name, method.package}, Origin{method.signature, pos, isExplicit});
    Origin &other = entry->second;
    if (isNew)
      methods.push_back(method);
    else if ((isExplicit && other.isExplicit) || other.signature != method.signature ||
             env.file->file->languageVersion < 14)
      report(pos, duplicateMethod, method.name).note(other.pos, otherMethod, method.name);
  };
  for (const syntax::Field *element : type.elements) {
    if (element->name == nullptr)
      continue;
    const StringRef name = element->name->text;
    const Signature *signature = checkSignature(*cast<FuncType>(element->typeExpr));
    if (name == "_")
      report(element->name, blankMethod);
    else
      addMethod({name, homeOf(name), signature}, element->pos, true);
  }

  std::optional<Terms> terms;
  bool needsComparable = false;
  bool isValid = true;
  for (const syntax::Field *element : type.elements) {
    const Interface *embedded = element->name == nullptr ? checkUnion(*element->typeExpr) : context.any();
    isValid = isValid && embedded != nullptr;
    if (embedded == nullptr)
      continue;
    for (const Method &method : embedded->methods)
      addMethod(method, element->pos, false);
    needsComparable |= embedded->needsComparable;
    if (embedded->restricted)
      terms = terms ? intersect(*terms, embedded->terms) : Terms(embedded->terms);
  }
  return isValid ? context.interfaceOf(methods, terms.value_or(Terms()), terms.has_value(), needsComparable)
                 : context.invalid();
}

TypeRef Checker::checkConstraint(Expr &expr) {
  const Interface *interface = checkUnion(expr);
  if (interface == nullptr)
    return context.invalid();
  return expr.role == Role::Type && expr.type->isInterface() ? expr.type : interface;
}

/// The interface that an embedded type or union stands for, or null after an error.
const Interface *Checker::checkUnion(Expr &expr) {
  const llvm::SmallVector<Expr *> exprs = termExprsOf(&expr);
  if (exprs.size() > maxTerms) {
    report(exprs[maxTerms], tooManyTerms, maxTerms);
    return nullptr;
  }
  Terms all;
  Terms written;
  bool restricted = true;
  bool isValid = true;
  for (Expr *termExpr : exprs) {
    const Term term = checkTerm(*termExpr);
    const auto *interface = term.type->as<Interface>();
    if (interface != nullptr && exprs.size() == 1)
      return interface;
    if (term.type->underlyingKind() == Kind::Invalid) {
      isValid = false;
    } else if (interface != nullptr) {
      if (!interface->methods.empty() || interface->needsComparable)
        report(termExpr, interfaceInUnion, term.type);
      restricted = restricted && interface->restricted;
      for (const Term &inner : interface->terms)
        addTerm(all, inner);
    } else {
      if (const Terms common = intersect(written, term); !common.empty())
        report(termExpr, overlappingTerms, term.type, common.front().type);
      written.push_back(term);
      addTerm(all, term);
    }
  }
  if (!isValid)
    return nullptr;
  requireVersion(&expr, 18, "a type term");
  return restricted ? context.interfaceOf({}, all, true) : context.any();
}

Term Checker::checkTerm(Expr &expr) {
  auto *tilde = dyn_cast<UnaryExpr>(&expr);
  const bool hasTilde = tilde != nullptr && tilde->op == Token::Tilde;
  const TypeRef type = checkType(hasTilde ? *tilde->operand : expr);
  if (isa<TypeParam>(type))
    report(&expr, typeParamAsTerm);
  else if (hasTilde && isa<Named, Interface>(type))
    report(&expr, invalidTilde, type);
  else
    return {type, hasTilde};
  return {context.invalid()};
}

} // namespace lowgo::check
