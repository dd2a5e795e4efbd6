// Operands, selectors, indexing and operators.
#include "lower/BodyLowerer.h"
#include "lower/Library.h"

#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::lower {

using syntax::Token;
using types::Kind;

namespace {

Op operatorOf(Token token) {
  switch (token) {
  case Token::OrOr: return Op::OrElse;
  case Token::AndAnd: return Op::AndAlso;
  case Token::Equal: return Op::Equal;
  case Token::NotEqual: return Op::NotEqual;
  case Token::Less: return Op::Less;
  case Token::LessEqual: return Op::LessEqual;
  case Token::Greater: return Op::Greater;
  case Token::GreaterEqual: return Op::GreaterEqual;
  case Token::Add: return Op::Add;
  case Token::Sub: return Op::Sub;
  case Token::Or: return Op::Or;
  case Token::Xor: return Op::Xor;
  case Token::Mul: return Op::Mul;
  case Token::Div: return Op::Div;
  case Token::Rem: return Op::Rem;
  case Token::And: return Op::And;
  case Token::AndNot: return Op::AndNot;
  case Token::Shl: return Op::Shl;
  case Token::Shr: return Op::Shr;
  default: llvm_unreachable("not a binary operator");
  }
}

Expr *floatConstant(ir::Builder &build, const types::Constant &value, const Type *type) {
  Expr *expr = build.make(Op::Float, type);
  expr->real = type->size() == sizeof(float) ? value.asFloat() : value.asDouble();
  return expr;
}

/// Where the type is a type argument, an integer may have been written as `2.0`.
std::uint64_t integerBits(const types::Constant &value) {
  if (value.kind() == types::Constant::Kind::Int)
    return value.asUint64();
  const double number = value.asDouble();
  return number < 0 ? static_cast<std::int64_t>(number) : static_cast<std::uint64_t>(number);
}

} // namespace

Expr *BodyLowerer::lowerExpr(const syntax::Expr &expr) {
  Expr *value = lowerEffect(expr);
  const At at(build, expr.pos);
  return value->isEffect() ? build.temporary(value) : value;
}

Expr *BodyLowerer::lowerEffect(const syntax::Expr &expr) {
  using namespace syntax;
  const At at(build, expr.pos);
  if (expr.constant != nullptr)
    return lowerConstant(*expr.constant, typeOf(expr));
  if (expr.isNil)
    return build.zero(typeOf(expr));
  return llvm::TypeSwitch<const syntax::Expr *, ir::Expr *>(&expr)
      .Case([&](const ParenExpr *paren) { return lowerEffect(*paren->inner); })
      .Case<Name, CompositeLit, FuncLit, SelectorExpr, IndexExpr, SliceExpr, AssertExpr, UnaryExpr,
            BinaryExpr, CallExpr>([&](const auto *node) { return lower(*node); })
      .DefaultUnreachable("not a value");
}

BodyLowerer::Values BodyLowerer::lowerValues(syntax::List<syntax::Expr> exprs,
                                             llvm::function_ref<const Type *(size_t)> wantedAt) {
  if (exprs.size() == 1) {
    const syntax::Expr &only = *syntax::unparen(exprs.front());
    const At at(build, only.pos);
    if (const auto *assertion = llvm::dyn_cast<syntax::AssertExpr>(&only);
        assertion != nullptr && only.commaOk)
      return lowerAssertionOk(*assertion);
    if (only.commaOk || llvm::isa<types::Tuple>(only.type))
      return Values(build.temporaries(lowerEffect(only)));
  }
  Values values;
  for (const syntax::Expr *expr : exprs) {
    const Type *wanted = wantedAt ? wantedAt(values.size()) : nullptr;
    values.push_back(wanted != nullptr ? lowerAs(*expr, wanted) : lowerExpr(*expr));
  }
  return values;
}

Expr *BodyLowerer::lowerConstant(const types::Constant &value, const Type *type) {
  if (type->isBoolean())
    return build.integer(value.asBool() ? 1 : 0, type);
  if (type->isString())
    return build.string(value.asString(), type);
  if (type->isInteger())
    return build.integer(integerBits(value), type);
  if (type->isFloat())
    return floatConstant(build, value, type);
  const Type *part = ir::componentOf(type, ir::Real).type;
  return build.make(Op::Composite, type,
                    {floatConstant(build, value.real(), part), floatConstant(build, value.imag(), part)});
}

/// An index, a size or a shift count, which may be a constant of any numeric kind.
Expr *BodyLowerer::lowerInteger(const syntax::Expr &expr) {
  if (expr.constant == nullptr)
    return lowerExpr(expr);
  const std::uint64_t bits = integerBits(*expr.constant);
  return build.integer(bits, build.basic(static_cast<std::int64_t>(bits) < 0 ? Kind::Uint : Kind::Int));
}

ir::Function &BodyLowerer::functionOf(const syntax::Name &name) {
  const auto typeArgs =
      llvm::map_to_vector(name.typeArgs, [&](const Type *type) { return substitute(type); });
  return package.functionOf(llvm::cast<types::Func>(*name.object), typeArgs);
}

Expr *BodyLowerer::lower(const syntax::Name &name) {
  if (const auto *variable = llvm::dyn_cast<types::Var>(name.object))
    return build.use(variableOf(*variable));
  ir::Function &named = functionOf(name);
  return build.refer(Op::FunctionValue, named.signature, named);
}

const types::Member &BodyLowerer::selectMethod(const syntax::SelectorExpr &selector) {
  const types::Member &written = *selector.member;
  if (library::asksForMethods(*function.package, written))
    package.module.summaries.methods.reflectsMethods = true;
  if (!selector.operand->type->hasTypeParams())
    return written;
  return *types::lookupFieldOrMethod(typeOf(*selector.operand), written.name, written.package).member;
}

Expr *BodyLowerer::lower(const syntax::SelectorExpr &selector) {
  switch (selector.selection) {
  case syntax::Selection::Qualified: return lower(*selector.name);
  case syntax::Selection::Field: {
    Expr *holder = followPath(build, lowerExpr(*selector.operand), selector.member->path);
    return followPath(build, holder, selector.member->index);
  }
  case syntax::Selection::MethodExpr:
    return build.refer(Op::FunctionValue, typeOf(selector),
                       package.methodOf(typeOf(*selector.operand), selectMethod(selector)));
  case syntax::Selection::MethodValue: break;
  }
  const types::Member &method = selectMethod(selector);
  Expr *receiver = receiverFor(build, lowerExpr(*selector.operand), method);
  if (method.func == nullptr)
    receiver = build.whenUsed(receiver->type, [this, receiver, index = method.index] {
      Expr *interface = build.stable(receiver);
      build.evaluate(build.numbered(Op::MethodCode, build.rawPointer(), index, interface));
      return interface;
    });
  return build.refer(Op::Closure, typeOf(selector), package.boundMethodOf(method),
                     order::earlyIf(order::isEarlyReceiver(selector), build, receiver));
}

Expr *BodyLowerer::mapKey(const Expr &map, const syntax::Expr &key) {
  package.needDescriptor(map.type->underlying());
  const auto &type = *map.type->as<types::Map>();
  Expr *value = lowerAs(key, type.key);
  return order::earlyIf(order::isEarlyKey({key, *value}, type), build, value);
}

Expr *BodyLowerer::lower(const syntax::IndexExpr &index) {
  Expr *value = lowerIndex(index);
  return order::earlyIf(value->op == Op::MapIndex && order::isEarlyLookup(*value->operand(1)), build, value);
}

Expr *BodyLowerer::lowerIndex(const syntax::IndexExpr &index) {
  if (index.indices.front()->role == syntax::Role::Type)
    return lowerEffect(*index.operand);
  Expr *operand = lowerExpr(*index.operand);
  if (const auto *map = operand->type->as<types::Map>()) {
    Expr *key = mapKey(*operand, *index.indices.front());
    key = order::earlyIf(order::isConvertedGenericKey(index), build, key);
    if (index.commaOk)
      return build.make(Op::MapLookup, build.types.tupleOf({map->element, build.boolType()}), {operand, key});
    return build.make(Op::MapIndex, map->element, {operand, key});
  }
  if (operand->type->as<types::Pointer>() != nullptr)
    operand = build.deref(operand);
  return build.index(operand, lowerInteger(*index.indices.front()));
}

Expr *BodyLowerer::lower(const syntax::SliceExpr &slice) {
  Values operands{lowerExpr(*slice.operand)};
  if (operands.front()->type->as<types::Array>() != nullptr)
    operands.front() = build.addressOf(operands.front());
  for (const syntax::Expr *bound : {slice.low, slice.high, slice.max})
    operands.push_back(bound != nullptr
                           ? order::earlyIf(order::isEarlyBound(*bound), build, lowerInteger(*bound))
                           : nullptr);
  return build.inOrder(build.make(Op::Slice, typeOf(slice), operands));
}

Expr *BodyLowerer::lower(const syntax::UnaryExpr &unary) {
  Expr *operand = lowerExpr(*unary.operand);
  switch (unary.op) {
  case Token::Sub: return build.make(Op::Negate, operand->type, operand);
  case Token::Xor: return build.make(Op::Complement, operand->type, operand);
  case Token::Not: return build.negation(operand);
  case Token::Mul: return build.deref(operand);
  case Token::And:
    return llvm::isa<syntax::CompositeLit>(syntax::unparen(unary.operand)) ? allocate(operand->type, operand)
                                                                           : build.addressOf(operand);
  case Token::Arrow: {
    const Type *element = ir::elementOf(operand->type);
    return build.make(Op::Receive, unary.commaOk ? build.types.tupleOf({element, build.boolType()}) : element,
                      operand);
  }
  default: return operand;
  }
}

Expr *BodyLowerer::arithmetic(Token token, Expr *left, Expr *right) {
  if (!left->type->isString())
    return build.binary(operatorOf(token), left, right);
  if (left->op != Op::Concat)
    return build.make(Op::Concat, left->type, {left, right});
  left->operands.push_back(right);
  return left;
}

Expr *BodyLowerer::comparison(Op op, Expr *left, Expr *right) {
  const auto isNil = [](const Expr *value) {
    return value->op == Op::Zero && value->type->kind() != Kind::Struct;
  };
  const auto isNilable = [](const Type *type) {
    return type->isInterface() || type->as<types::Slice>() != nullptr;
  };
  if (isNil(left) && !isNil(right))
    std::swap(left, right);
  if (isNil(right) && isNilable(left->type) && (isNilable(right->type) || right->type->isUntyped()))
    return build.compare(op, build.field(left, 0), build.null());

  const Type *common = left->type;
  if (left->type->underlying() != right->type->underlying()) {
    if (left->type->isInterface() && right->type->isInterface())
      common = build.types.any();
    else if (right->type->isInterface() || left->type->isUntyped())
      common = right->type;
  }
  return build.compare(op, assignable(left, common), assignable(right, common));
}

Expr *BodyLowerer::lowerComparison(const syntax::BinaryExpr &binary, Op op) {
  const auto side = [&](const syntax::Expr &operand, const syntax::Expr &other) {
    Expr *value = lowerExpr(operand);
    return order::earlyIf(order::isEarlyInConversion({operand, *value}, typeOf(other)), build, value);
  };
  Expr *left = side(*binary.left, *binary.right);
  Expr *right = side(*binary.right, *binary.left);
  left = order::earlyIf(order::isEarlyInComparison({*binary.left, *left}, right->type), build, left);
  right = order::earlyIf(order::isEarlyInComparison({*binary.right, *right}, right->type), build, right);
  return build.convert(comparison(op, left, right), typeOf(binary));
}

Expr *BodyLowerer::lower(const syntax::BinaryExpr &binary) {
  const Op op = operatorOf(binary.op);
  if (syntax::isComparison(binary.op))
    return lowerComparison(binary, op);
  Expr *left = lowerExpr(*binary.left);
  if (op == Op::AndAlso || op == Op::OrElse) {
    if (left->op == Op::Integer)
      return (left->integer != 0) == (op == Op::OrElse) ? left
                                                        : order::early(build, lowerExpr(*binary.right));
    return build.inOrder(build.shortCircuit(op, left, [&] { return lowerExpr(*binary.right); }));
  }
  Expr *right = syntax::isShift(binary.op) ? lowerInteger(*binary.right) : lowerExpr(*binary.right);
  return arithmetic(binary.op, left, right);
}

} // namespace lowgo::lower
