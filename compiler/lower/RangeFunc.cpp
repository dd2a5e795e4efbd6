// Range over a function. The body becomes the `yield` closure:
//
//   state := ready
//   iterator(func(v T) bool {
//     if state != ready { panicrangestate(state) }
//     state = running
//     ...                                    // break: state = done; return false
//     state = ready; return true             // a jump further out also sets `next`
//   })
//   if state == running { panicrangestate(missingPanic) }
//   state = exhausted
//   if next == 1 { ... }                     // the jump, from here
#include "lower/BodyLowerer.h"

namespace lowgo::lower {

using syntax::Token;

namespace {

/// The values of internal/abi.RF_State.
enum State : std::uint8_t { Done, Ready, Running, Exhausted, MissingPanic };

} // namespace

BodyLowerer &BodyLowerer::writtenFunction() {
  return funcLoop != nullptr ? parent->writtenFunction() : *this;
}

void BodyLowerer::rangeOverFunc(const syntax::RangeStmt &loop, Expr *iterator) {
  iterator = build.stable(iterator);
  Expr *state = build.declare("state", build.intType(), build.integer(Ready));
  Expr *next = build.declare("next", build.intType());
  FuncLoop lowered{loop, state->variable, next->variable};

  const Type *yield = iterator->type->as<types::Signature>()->params.front();
  ir::Function &body = newInnerFunction("-range", yield->as<types::Signature>());
  body.rangeFuncOwner = &writtenFunction().function;
  body.summary.mayRecover = false;
  BodyLowerer inner(package, body, origin, this);
  inner.funcLoop = &lowered;
  inner.lowerFuncLoopBody();

  if (ir::Variable *anchor = std::exchange(deferAnchor, nullptr))
    build.emit(Action::Declare, build.call(rt::deferrangefunc), build.use(anchor));
  Expr *closure = closureOf(body, yield);
  build.evaluate(iterator->op == Op::FunctionValue
                     ? build.call(*iterator->function, closure)
                     : build.make(Op::Call, build.noValue(), {iterator, closure}));
  build.ifThen(build.compare(Op::Equal, state, build.integer(Running)),
               [&] { build.run(rt::panicrangestate, build.integer(MissingPanic)); });
  build.assign(state, build.integer(Exhausted));
  for (const auto [index, exit] : llvm::enumerate(lowered.exits))
    build.ifThen(build.compare(Op::Equal, next, build.integer(index + 1)), [&] { branch(exit); });
}

void BodyLowerer::lowerFuncLoopBody() {
  package.module.defineAnonymously(function);
  function.end = funcLoop->source.body->rightBrace;
  Expr *state = build.use(reach(*parent, funcLoop->state));
  Expr *found = build.temporary(state);
  build.assign(state, build.integer(Running));
  build.ifThen(build.compare(Op::NotEqual, found, build.integer(Ready)),
               [&] { build.run(rt::panicrangestate, found); });
  iterate(funcLoop->source, nullptr,
          llvm::map_to_vector<4>(function.parameters,
                                 [&](ir::Variable *parameter) { return build.use(parameter); }));
  endIteration(/*goesOn=*/true);
  finish();
}

void BodyLowerer::endIteration(bool goesOn) {
  build.assign(build.use(reach(*parent, funcLoop->state)), build.integer(goesOn ? Ready : Done));
  ir::Variable *result = function.results.front();
  build.assign(build.use(result), build.integer(goesOn ? 1 : 0, result->type));
  build.emit(Action::Return);
}

bool BodyLowerer::leavesFuncLoop(Branch where) const {
  if (funcLoop == nullptr)
    return false;
  const syntax::BlockStmt &body = *funcLoop->source.body;
  return where.target == nullptr || where.target->pos < body.pos || where.target->pos > body.rightBrace;
}

void BodyLowerer::leaveFuncLoop(Branch where) {
  if (where.target == &funcLoop->source) {
    endIteration(where.keyword == Token::Continue);
    return;
  }
  if (!llvm::is_contained(funcLoop->exits, where))
    funcLoop->exits.push_back(where);
  const auto number = llvm::find(funcLoop->exits, where) - funcLoop->exits.begin() + 1;
  build.assign(build.use(reach(*parent, funcLoop->next)), build.integer(number));
  endIteration(/*goesOn=*/false);
}

} // namespace lowgo::lower
