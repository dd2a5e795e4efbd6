// Assignments and variable declarations. Go assigns in two phases: first the operands of the targets' index
// expressions and indirections and all the values are evaluated, then the stores happen from left to right.
#include "ir/Traverse.h"
#include "lower/BodyLowerer.h"

namespace lowgo::lower {

using syntax::Token;

namespace {

bool isCheapToRepeat(const Expr *expr) {
  bool isCheap = true;
  ir::forEachExpr(expr, [&](const Expr &part) { isCheap &= part.op < Op::New; });
  return isCheap;
}

/// Whether `variable op value` can panic, which must leave a map without the new key.
bool mayPanic(Token token) { return token == Token::Div || token == Token::Rem || syntax::isShift(token); }

} // namespace

void BodyLowerer::lower(const syntax::VarDecl &decl) {
  const At at(build, decl.pos);
  llvm::SmallVector<Target, 2> targets;
  for (const syntax::Name *name : decl.names)
    targets.push_back({build.use(newVariable(llvm::cast<types::Var>(*name->object))), /*isNew=*/true});
  if (!decl.values.empty()) {
    assignFrom(targets, decl.values);
    return;
  }
  for (const Target &target : targets)
    build.emit(Action::Declare, nullptr, target.place);
}

void BodyLowerer::lower(const syntax::AssignStmt &assignment) {
  if (assignment.op == Token::Assign && assignment.targets.size() == 1 &&
      appendToElement(*assignment.targets.front(), *assignment.values.front()))
    return;
  if (assignment.op == Token::Assign || assignment.op == Token::Define) {
    auto targets = lowerTargets(assignment.targets, assignment.op == Token::Define);
    assignFrom(targets, assignment.values);
    for (const Target &target : targets)
      if (keepsResults && target.place != nullptr && target.place->op == Op::Variable)
        keepAlive(target.place);
    return;
  }
  const syntax::Expr &operand = *assignment.values.front();
  update(*assignment.targets.front(), assignment.op,
         [&] { return syntax::isShift(assignment.op) ? lowerInteger(operand) : lowerExpr(operand); });
}

/// Lowers `m[k] = append(m[k], f())`, which has an order of its own. Returns false if this is not of that
/// form.
bool BodyLowerer::appendToElement(const syntax::Expr &target, const syntax::Expr &source) {
  const auto *index = llvm::dyn_cast<syntax::IndexExpr>(syntax::unparen(&target));
  const auto *call = llvm::dyn_cast<syntax::CallExpr>(syntax::unparen(&source));
  if (index == nullptr || call == nullptr || !order::appendsToElement(*index, *call))
    return false;
  const auto *type = typeOf(*index->operand)->as<types::Map>();
  if (type == nullptr)
    return false;

  Target element = lowerTarget(target, /*defines=*/false);
  if (order::isEarlyMapInAppend(*index->operand))
    element.map = build.stable(element.map);
  if (order::isEarlyKeyInAppend({*index->indices.front(), *element.key}, *type))
    element.key = build.stable(element.key);
  Values arguments{build.make(Op::MapIndex, type->element, {element.map, element.key})};
  for (const syntax::Expr *value : call->args.drop_front())
    arguments.push_back(call->hasDots ? lowerExpr(*value) : lowerAs(*value, ir::elementOf(type->element)));
  store(element, build.temporary(lowerAppend(*call, arguments)));
  return true;
}

void BodyLowerer::update(const syntax::Expr &target, Token token, llvm::function_ref<Expr *()> operand) {
  Target lowered = lowerTarget(target, /*defines=*/false);
  Expr *value = operand();
  if (lowered.map == nullptr) {
    Expr *place = isCheapToRepeat(lowered.place) ? lowered.place : pin(lowered.place);
    build.assign(place, arithmetic(token, place, value));
  } else if (mayPanic(token)) {
    lowered.map = build.stable(lowered.map);
    lowered.key = build.stable(lowered.key);
    Expr *old = build.make(Op::MapIndex, typeOf(target), {lowered.map, lowered.key});
    store(lowered, arithmetic(token, old, value));
  } else {
    value = build.stable(value);
    Expr *place = insertInMap(lowered.map, lowered.key);
    build.assign(place, arithmetic(token, place, value));
  }
}

BodyLowerer::Target BodyLowerer::lowerTarget(const syntax::Expr &target, bool defines) {
  const syntax::Expr *plain = syntax::unparen(&target);
  if (const auto *name = llvm::dyn_cast<syntax::Name>(plain)) {
    if (name->isBlank())
      return {};
    if (defines && name->object->pos == name->pos)
      return {build.use(newVariable(llvm::cast<types::Var>(*name->object))), /*isNew=*/true};
  }
  const At at(build, plain->pos);
  const auto *index = llvm::dyn_cast<syntax::IndexExpr>(plain);
  Expr *place = index != nullptr ? lowerIndex(*index) : lowerExpr(*plain);
  if (place->op == Op::MapIndex)
    return {.map = place->operand(0), .key = place->operand(1)};
  return {place};
}

llvm::SmallVector<BodyLowerer::Target, 2> BodyLowerer::lowerTargets(syntax::List<syntax::Expr> targets,
                                                                    bool defines) {
  return llvm::map_to_vector<2>(targets,
                                [&](const syntax::Expr *target) { return lowerTarget(*target, defines); });
}

void BodyLowerer::assignFrom(llvm::MutableArrayRef<Target> targets, syntax::List<syntax::Expr> sources) {
  const syntax::Expr &source = *syntax::unparen(sources.front());
  if (sources.size() > 1 || (source.commaOk && llvm::isa<syntax::AssertExpr>(source))) {
    assignAll(targets, lowerValues(sources, [&](size_t index) { return targets[index].type(); }));
    return;
  }

  // The results of an effect go straight to variables of the same types.
  Expr *value = lowerEffect(source);
  const auto *tuple = llvm::dyn_cast<types::Tuple>(value->type);
  const types::TypeList types = tuple != nullptr ? tuple->elements : types::TypeList(value->type);
  const bool isNew = targets.front().isNew;
  const auto fits = [&](const Target &target, const Type *type) {
    return target.place != nullptr && target.place->op == Op::Variable && target.place->type == type &&
           target.isNew == isNew;
  };
  if (value->isEffect() && llvm::equal(targets, types, fits))
    build.emit(isNew ? Action::Declare : Action::Assign, value,
               llvm::map_to_vector(targets, [](const Target &target) { return target.place; }));
  else
    assignAll(targets, value->isEffect() ? Values(build.temporaries(value)) : Values{value});
}

void BodyLowerer::assignAll(llvm::MutableArrayRef<Target> targets, Values values) {
  const auto isHarmless = [](const Target &target) {
    return target.isNew || (target.place == nullptr && target.map == nullptr);
  };
  if (targets.size() > 1 && !llvm::all_of(targets, isHarmless)) {
    for (Target &target : targets) {
      if (target.map != nullptr)
        target = {.map = build.stable(target.map), .key = build.stable(target.key)};
      else if (target.place != nullptr)
        target.place = pin(target.place);
    }
    for (Expr *&value : values)
      value = build.stable(value);
  }
  for (const auto [target, value] : llvm::zip_first(targets, values))
    store(target, value);
}

void BodyLowerer::store(const Target &target, Expr *value) {
  if (target.map != nullptr) {
    value = assignable(value, ir::elementOf(target.map->type));
    Expr *key = value->isConstant() ? target.key : build.stable(target.key);
    value = build.stable(value);
    build.assign(insertInMap(target.map, key), value);
  } else if (target.place != nullptr) {
    build.emit(target.isNew ? Action::Declare : Action::Assign, assignable(value, target.place->type),
               target.place);
  } else if (keepsResults) {
    keepAlive(value);
  } else if (!value->isConstant() && value->op != Op::Variable) {
    build.evaluate(value);
  }
}

/// The same place, whatever is assigned before it is used. Its nil and bounds checks stay with the use.
Expr *BodyLowerer::pin(Expr *place) {
  if (place->op == Op::Variable)
    return place;
  const bool isPart = place->op == Op::Field || place->operand()->type->as<types::Array>() != nullptr;
  Values operands{isPart ? pin(place->operand()) : build.stable(place->operand())};
  if (place->op == Op::Index)
    operands.push_back(build.stable(place->operand(1)));
  return build.rebuild(*place, operands);
}

Expr *BodyLowerer::insertInMap(Expr *map, Expr *key) {
  Expr *insertion = build.make(Op::MapInsert, build.types.pointerTo(ir::elementOf(map->type)), {map, key});
  return build.deref(build.temporary(insertion), /*checked=*/false);
}

} // namespace lowgo::lower
