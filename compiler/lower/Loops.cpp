// For statements, and range over everything but functions.
#include "lower/BodyLowerer.h"
#include "lower/Library.h"

#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::lower {

using types::Kind;

namespace {

bool wantsSecondValue(const syntax::RangeStmt &loop) {
  if (loop.targets.size() < 2)
    return false;
  const auto *name = llvm::dyn_cast<syntax::Name>(syntax::unparen(loop.targets[1]));
  return name == nullptr || !name->isBlank();
}

} // namespace

bool BodyLowerer::hasPerIterationVariables() const {
  constexpr unsigned firstVersion = 22;
  return origin.file->languageVersion >= firstVersion;
}

void BodyLowerer::lower(const syntax::ForStmt &loop) {
  lowerStmt(loop.init);
  ir::Block lowered;
  build.into(lowered, [&] {
    build.loop(
        [&](ir::Label *label) {
          labels[&loop] = label;
          if (loop.condition != nullptr)
            build.breakUnless(lowerExpr(*loop.condition), label);
          const llvm::SaveAndRestore keeping(keepsResults, keepsResults || library::isBenchmarkLoop(loop));
          lowerStmts(loop.body->stmts);
        },
        [&] { lowerStmt(loop.post); });
  });

  // Each iteration has its own variables, which only shows if a pointer or closure outlives it.
  llvm::SmallVector<ir::Variable *> own;
  const auto *init = llvm::dyn_cast_if_present<syntax::AssignStmt>(loop.init);
  if (init != nullptr && init->op == syntax::Token::Define && hasPerIterationVariables())
    for (const syntax::Expr *target : init->targets)
      if (const auto &name = llvm::cast<syntax::Name>(*target); !name.isBlank())
        own.push_back(variableOf(llvm::cast<types::Var>(*name.object)));
  ir::Block renewal;
  for (ir::Variable *variable : own) {
    if (!variable->isAddressTaken && !(variable->isCaptured && variable->isReassigned))
      continue;
    Expr *carried = build.declare("carried", variable->type);
    build.into(renewal, [&] {
      build.assign(carried, build.use(variable));
      build.emit(Action::Declare, carried, build.use(variable));
    });
  }
  ir::Block &post = lowered.back()->otherwise;
  post.insert(post.begin(), renewal.begin(), renewal.end());
  build.append(lowered);
}

void BodyLowerer::lower(const syntax::RangeStmt &loop) {
  const Type *type = typeOf(*loop.operand);
  const bool isOverArray = type->as<types::Array>() != nullptr || type->as<types::Pointer>() != nullptr;
  // By the specification, no part of it is evaluated if only its constant length is needed.
  const bool isEvaluated = !isOverArray || wantsSecondValue(loop) || order::hasCallOrReceive(*loop.operand);
  Expr *operand = isEvaluated ? lowerExpr(*loop.operand) : build.zero(type);
  if (loop.defines && !hasPerIterationVariables())
    for (const Target &target : lowerTargets(loop.targets, /*defines=*/true))
      if (target.isNew)
        build.emit(Action::Declare, nullptr, target.place);

  switch (operand->type->underlyingKind()) {
  case Kind::Array:
  case Kind::Pointer:
  case Kind::Slice: rangeOverSequence(loop, operand); break;
  case Kind::String: rangeOverString(loop, build.stable(operand)); break;
  case Kind::Map: rangeOverMap(loop, operand); break;
  case Kind::Chan: rangeOverChannel(loop, build.stable(operand)); break;
  case Kind::Signature: rangeOverFunc(loop, operand); break;
  default:
    build.countTo(build.stable(operand),
                  [&](Expr *index, ir::Label *label) { iterate(loop, label, {index}); });
  }
}

/// Assigns one iteration's values, and runs the body.
void BodyLowerer::iterate(const syntax::RangeStmt &loop, ir::Label *label, Values values) {
  labels[&loop] = label;
  auto targets = lowerTargets(loop.targets.take_front(wantsSecondValue(loop) ? 2 : 1),
                              loop.defines && hasPerIterationVariables());
  for (auto [target, value] : llvm::zip_first(targets, values))
    if (target.isNew && value->type != target.place->type)
      value = build.convert(value, target.place->type);
  assignAll(targets, values);
  lowerStmts(loop.body->stmts);
}

void BodyLowerer::rangeOverSequence(const syntax::RangeStmt &loop, Expr *sequence) {
  const bool isPointer = sequence->type->as<types::Pointer>() != nullptr;
  const auto *array = (isPointer ? ir::elementOf(sequence->type) : sequence->type)->as<types::Array>();
  if (array == nullptr || wantsSecondValue(loop))
    sequence = build.stable(sequence);
  else if (!sequence->isConstant())
    build.evaluate(sequence);
  Expr *length = array != nullptr ? build.integer(array->length) : build.field(sequence, ir::Len);
  build.countTo(length, [&](Expr *index, ir::Label *label) {
    iterate(loop, label, {index, build.index(isPointer ? build.deref(sequence) : sequence, index, false)});
  });
}

void BodyLowerer::rangeOverString(const syntax::RangeStmt &loop, Expr *text) {
  constexpr std::uint64_t firstMultiByteRune = 0x80;
  Expr *next = build.declare("next", build.intType());
  build.loop([&](ir::Label *label) {
    build.breakUnless(build.compare(Op::Less, next, build.field(text, ir::Len)), label);
    Expr *index = build.temporary(next);
    Expr *rune = build.declare("rune", build.intType(),
                               build.convert(build.index(text, index, false), build.intType()));
    build.ifThen(
        build.compare(Op::Less, rune, build.integer(firstMultiByteRune)),
        [&] { build.assign(next, build.binary(Op::Add, index, build.integer(1))); },
        [&] { build.emit(Action::Assign, build.call(rt::decoderune, text, index), {rune, next}); });
    iterate(loop, label, {index, build.convert(rune, build.basic(Kind::Int32))});
  });
}

void BodyLowerer::rangeOverMap(const syntax::RangeStmt &loop, Expr *map) {
  const auto *type = map->type->as<types::Map>();
  package.needDescriptor(type);
  const Type *state = build.types.arrayOf(build.rawPointer(), std::size(abi::MapIterator{}.state));
  Expr *iterator = build.declare(
      "iterator",
      build.runtimeStruct("mapIterator",
                          {{"key", build.rawPointer()}, {"element", build.rawPointer()}, {"state", state}}));
  // Holding the map in a variable tells escape analysis that it lives as long as the loop.
  build.run(rt::mapIterStart, build.descriptor(type), build.stable(map), build.addressOf(iterator));
  build.loop(
      [&](ir::Label *label) {
        Expr *key = build.field(iterator, 0);
        build.breakUnless(build.isNonZero(key), label);
        iterate(loop, label,
                {build.load(key, type->key), build.load(build.field(iterator, 1), type->element)});
      },
      [&] { build.run(rt::mapIterNext, build.addressOf(iterator)); });
}

void BodyLowerer::rangeOverChannel(const syntax::RangeStmt &loop, Expr *channel) {
  build.loop([&](ir::Label *label) {
    const Type *outcome = build.types.tupleOf({ir::elementOf(channel->type), build.boolType()});
    const auto received = build.temporaries(build.make(Op::Receive, outcome, channel), {"t", "ok"});
    build.breakUnless(received[1], label);
    iterate(loop, label, {received[0]});
  });
}

} // namespace lowgo::lower
