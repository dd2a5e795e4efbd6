#include "lower/Order.h"

#include "ir/Traverse.h"
#include "syntax/Walk.h"
#include "types/Members.h"

#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::lower::order {

using ir::Expr;
using ir::Op;
using types::Kind;
using types::Type;

namespace {

/// Whether no call can change the value. Such data stays foldable, and a closure keeps its one node.
bool isFixed(const Expr *value) {
  if (value == nullptr)
    return true;
  switch (value->op) {
  case Op::Variable: return value->variable->role == ir::Variable::Role::Temporary;
  case Op::AddressOf: return value->operand()->op == Op::Variable;
  case Op::Closure: return !value->function->isWrapper;
  case Op::Box:
  case Op::Composite:
  case Op::Convert:
  case Op::Element:
  case Op::New:
  case Op::Slice: return llvm::all_of(value->operands, isFixed);
  default: return value->isConstant();
  }
}

bool isName(const syntax::Expr &expr) {
  const syntax::Expr *plain = syntax::unparen(&expr);
  const auto *selector = llvm::dyn_cast<syntax::SelectorExpr>(plain);
  return llvm::isa<syntax::Name>(plain) ||
         (selector != nullptr && selector->selection == syntax::Selection::Qualified);
}

/// A conversion or a unary plus is no place, even if it needs no code. Nor is a part of one.
bool isWrittenAsPlace(const syntax::Expr &expr) {
  const syntax::Expr *plain = syntax::unparen(&expr);
  if (const auto *unary = llvm::dyn_cast<syntax::UnaryExpr>(plain))
    return unary->op != syntax::Token::Add;
  if (const auto *index = llvm::dyn_cast<syntax::IndexExpr>(plain))
    return index->operand->type->as<types::Array>() == nullptr || isWrittenAsPlace(*index->operand);
  const auto *call = llvm::dyn_cast<syntax::CallExpr>(plain);
  return call == nullptr || call->callee->role != syntax::Role::Type;
}

bool isAddressable(Operand operand) {
  const Expr &value = operand.value;
  return ir::isPlace(value) && isWrittenAsPlace(operand.source) &&
         !(value.op == Op::Index && value.operand()->type->isString());
}

bool isAggregate(const Type *type) {
  return type->as<types::Struct>() != nullptr || type->as<types::Array>() != nullptr;
}

/// What is left of a type without the structs of one field and arrays of one element around it.
const Type *unwrapped(const Type *type) {
  if (const auto *record = type->as<types::Struct>(); record != nullptr && record->fields.size() == 1)
    return unwrapped(record->fields.front().type);
  if (const auto *array = type->as<types::Array>(); array != nullptr && array->length == 1)
    return unwrapped(array->element);
  return type;
}

/// Whether gc's runtime takes such a value itself, and not its address, to put it in an interface.
bool isBoxedByValue(const Type *type) {
  const bool isWord = type->size() > 1 && type->size() == type->align() && !type->hasPointers();
  return isWord || ir::hasLength(unwrapped(type));
}

/// Likewise for the keys of a map.
bool takesKeyByValue(const types::Map &map) {
  constexpr std::uint64_t maxElementBytes = 128;
  const std::uint64_t size = map.key->size();
  const bool isWord =
      (size == sizeof(std::uint32_t) || size == sizeof(std::uint64_t)) && ir::isRegularMemory(map.key);
  return map.element->size() <= maxElementBytes && (isWord || unwrapped(map.key)->isString());
}

/// Whether both spell the same variables, fields, elements, conversions and arithmetic.
bool isSame(const syntax::Expr *first, const syntax::Expr *second) {
  using namespace syntax;
  first = unparen(first);
  second = unparen(second);
  if (first->kind != second->kind || first->type != second->type)
    return false;
  if (first->role == Role::Type)
    return true;
  if (first->constant != nullptr && second->constant != nullptr)
    return first->constant->exactKey() == second->constant->exactKey();
  const auto like = [&]<class T>(const T *) { return llvm::cast<T>(second); };
  return llvm::TypeSwitch<const syntax::Expr *, bool>(first)
      .Case([&](const Name *name) { return name->object == like(name)->object; })
      .Case([&](const SelectorExpr *selector) {
        return selector->name->text == like(selector)->name->text &&
               isSame(selector->operand, like(selector)->operand);
      })
      .Case([&](const IndexExpr *index) {
        return isSame(index->operand, like(index)->operand) &&
               llvm::equal(index->indices, like(index)->indices, isSame);
      })
      .Case([&](const UnaryExpr *unary) {
        return unary->op == like(unary)->op && unary->op != Token::Arrow && unary->op != Token::And &&
               isSame(unary->operand, like(unary)->operand);
      })
      .Case([&](const BinaryExpr *binary) {
        return binary->op == like(binary)->op && binary->type->isNumeric() &&
               isSame(binary->left, like(binary)->left) && isSame(binary->right, like(binary)->right);
      })
      .Case([&](const CallExpr *call) {
        return call->callee->role == Role::Type &&
               (call->type->isNumeric() ||
                call->type->underlying() == call->args.front()->type->underlying()) &&
               isSame(call->callee, like(call)->callee) && llvm::equal(call->args, like(call)->args, isSame);
      })
      .Default(false);
}

} // namespace

bool hasCallOrReceive(const syntax::Expr &expr) {
  bool found = false;
  syntax::walk(expr, [&](const syntax::Node &node) {
    if (const auto *call = llvm::dyn_cast<syntax::CallExpr>(&node))
      found |= call->constant == nullptr && call->callee->role != syntax::Role::Type;
    if (const auto *unary = llvm::dyn_cast<syntax::UnaryExpr>(&node))
      found |= unary->op == syntax::Token::Arrow;
    return !found && !llvm::isa<syntax::FuncLit>(node);
  });
  return found;
}

Expr *early(ir::Builder &build, Expr *value) { return isFixed(value) ? value : build.inOrder(value); }

bool isEarlyBound(const syntax::Expr &bound) { return !isName(bound); }

bool isEarlyCallee(Operand callee) {
  // gc calls the method of the value that was just put in the interface, through a type assertion.
  const auto *method = llvm::dyn_cast<syntax::SelectorExpr>(&callee.source);
  const bool isAsserted = callee.value.op == Op::Box && method != nullptr &&
                          !method->operand->type->hasTypeParams() &&
                          !ir::isDirectInInterface(callee.value.operand()->type);
  return !isFixed(&callee.value) && (isAsserted || hasCallOrReceive(callee.source));
}

bool isEarlyReceiver(const syntax::SelectorExpr &selector) {
  const Type *holder = selector.member->holder;
  return holder != nullptr && holder->hasTypeParams() &&
         (selector.member->func != nullptr || llvm::isa<types::TypeParam>(selector.operand->type));
}

bool isEarlyTranscoding(const Type *to) { return !to->isString(); }

bool isEarlyAssertion(const syntax::AssertExpr &assertion, const Type *asserted) {
  return !ir::isDirectInInterface(asserted) && !assertion.typeExpr->type->hasTypeParams();
}

bool isEarlyInConversion(Operand operand, const Type *type) {
  const Type *from = operand.value.type;
  return type->isInterface() && !from->isInterface() && !from->isUntyped() && !isBoxedByValue(from) &&
         !isAddressable(operand);
}

bool isEarlyInComparison(Operand operand, const Type *common) {
  return isAggregate(operand.value.type) && !common->isInterface() &&
         (operand.value.type != common || !isAddressable(operand));
}

bool isConvertedGenericKey(const syntax::IndexExpr &index) {
  const auto *map = index.operand->type->as<types::Map>();
  const Type *key = index.indices.front()->type;
  return map != nullptr && map->key != key && llvm::isa<types::TypeParam>(key);
}

bool isEarlyKey(Operand key, const types::Map &map) {
  return takesKeyByValue(map) ? isAggregate(map.key) : !isAddressable(key);
}

bool isEarlyLookup(const Expr &key) {
  if (key.op == Op::Composite || key.op == Op::Element)
    return llvm::any_of(key.operands, [](const Expr *part) { return isEarlyLookup(*part); });
  return key.op == Op::Transcode && key.operand()->type->as<types::Slice>() != nullptr &&
         ir::elementOf(key.operand()->type)->size() == 1;
}

bool appendsToElement(const syntax::IndexExpr &target, const syntax::CallExpr &call) {
  const syntax::Expr &callee = *syntax::unparen(call.callee);
  const auto calls = [](const syntax::Expr *value) { return hasCallOrReceive(*value); };
  return callee.role == syntax::Role::Builtin && callee.builtin == syntax::Builtin::Append &&
         isSame(&target, call.args.front()) && llvm::any_of(call.args.drop_front(), calls);
}

bool isEarlyMapInAppend(const syntax::Expr &map) { return !isName(map); }

bool isEarlyKeyInAppend(Operand key, const types::Map &map) {
  const bool needsNoConversion =
      llvm::is_contained({Kind::String, Kind::Uint32, Kind::Uint64, Kind::UnsafePointer}, map.key->kind());
  return !isName(key.source) || key.value.op != Op::Variable || (takesKeyByValue(map) && !needsNoConversion);
}

bool isConstantEntry(const Expr &part) {
  if (part.op == Op::Box || part.op == Op::Composite || part.op == Op::Element)
    return llvm::all_of(part.operands, [](const Expr *inner) { return isConstantEntry(*inner); });
  return part.isConstant() && part.op != Op::FunctionValue;
}

const syntax::CompositeLit *literalOf(const syntax::Expr &initializer) {
  const syntax::Expr *plain = syntax::unparen(&initializer);
  if (const auto *unary = llvm::dyn_cast<syntax::UnaryExpr>(plain);
      unary != nullptr && unary->op == syntax::Token::And)
    return literalOf(*unary->operand);
  if (const auto *call = llvm::dyn_cast<syntax::CallExpr>(plain);
      call != nullptr && call->callee->role == syntax::Role::Type)
    return literalOf(*call->args.front());
  return llvm::dyn_cast<syntax::CompositeLit>(plain);
}

} // namespace lowgo::lower::order
