#include "walk/Defer.h"

#include "ir/Traverse.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// Unless a deferred closure is inlined in the pad too, what it captures has to stay in memory.
bool isWorthCopying(const ir::Function &closure) {
  constexpr size_t maxExprs = 250;
  size_t exprs = 0;
  bool defers = !closure.pad.empty();
  ir::forEachExpr(closure.body, [&](const Expr &) { ++exprs; });
  ir::forEachStmt(closure.body,
                  [&](const ir::Stmt &statement) { defers |= statement.action == Action::Defer; });
  return exprs <= maxExprs && !defers;
}

void pushInFrame(Builder &build, Expr *contents) {
  static_assert(sizeof(abi::DeferRecord) == 3 * sizeof(void *));
  const Type *pointer = build.rawPointer();
  Expr *thunk = build.declare("thunk", contents->type, contents);
  Expr *record = build.reserve(
      "record", build.runtimeStruct("_defer", {{"link", pointer}, {"thunk", pointer}, {"kind", pointer}}));
  build.run(rt::deferprocStack, build.addressOf(record), build.addressOf(thunk));
}

void pushPooled(Builder &build, Expr *contents, Expr *anchor) {
  Expr *thunk = build.addressOf(build.declare("thunk", contents->type, contents));
  if (anchor != nullptr)
    build.run(rt::deferprocat, anchor, thunk, sizeOf(build, contents->type));
  else
    build.run(rt::deferproc, thunk, sizeOf(build, contents->type));
}

} // namespace

DeferWalker::DeferWalker(Builder &build, const ir::Function &function)
    : facts(function, build.module.optimize), build(build) {}

void DeferWalker::enter() {
  if (chooseDeferStrategy(facts, {}) == DeferStrategy::OpenCoded)
    deferBits = build.declare("deferBits", build.basic(types::Kind::Uint8));
  else
    head = build.temporaries(build.call(rt::deferhead), {"head"}).front();
  unwinding = build.declare("unwinding", build.rawPointer());
}

void DeferWalker::walkDefer(const ir::Stmt &statement, const Expr &thunk, Expr *anchor, Expr *site) {
  switch (chooseDeferStrategy(facts, statement)) {
  case DeferStrategy::OpenCoded: openCode(thunk, site); break;
  case DeferStrategy::Stack: pushInFrame(build, closureContents(build, thunk)); break;
  case DeferStrategy::Heap: pushPooled(build, closureContents(build, thunk), anchor); break;
  }
  if (site != nullptr && deferBits != nullptr)
    build.run(rt::countdefer, site);
  else if (site != nullptr)
    build.run(rt::countdeferrecord, site, anchor != nullptr ? anchor : build.null());
}

void DeferWalker::openCode(const Expr &thunk, Expr *site) {
  ir::Function &code = *thunk.function;
  Expr *address = nullptr;
  if (thunk.op == Op::Closure) {
    Expr *contents = closureContents(build, thunk);
    address = build.addressOf(build.declare("thunk", contents->type, contents));
    code.alwaysInline |= isWorthCopying(code);
  }
  const auto bit = static_cast<std::uint8_t>(1U << openCalls.size());
  openCalls.push_back({bit, &code, address, site});
  build.assign(deferBits, build.binary(Op::Or, deferBits, build.integer(bit, deferBits->type)));
}

/// Each bit is cleared before its call, so that a panic in the call does not repeat it.
void DeferWalker::forEachPendingCall(llvm::function_ref<void(const OpenCall &)> run) {
  for (const OpenCall &pending : llvm::reverse(openCalls)) {
    Expr *bit = build.integer(pending.bit, deferBits->type);
    build.ifThen(build.isNonZero(build.binary(Op::And, deferBits, bit)), [&] {
      build.assign(deferBits, build.binary(Op::AndNot, deferBits, bit));
      if (pending.site != nullptr)
        build.run(rt::countdeferredcall, pending.site);
      run(pending);
    });
  }
}

void DeferWalker::call(const OpenCall &pending) {
  build.evaluate(pending.thunk != nullptr
                     ? build.refer(Op::CallClosure, build.noValue(), *pending.code, pending.thunk)
                     : build.call(*pending.code, {}));
}

/// No defer further down can have run yet, since none is in a loop.
void DeferWalker::runAtExit() {
  if (deferBits == nullptr)
    build.run(rt::deferreturn, head);
  forEachPendingCall([&](const OpenCall &pending) { call(pending); });
}

void DeferWalker::stopIfRecovered(ir::Label *exit) {
  build.assign(unwinding, build.call(rt::panicsettle, unwinding));
  build.ifThen(build.isZero(unwinding), [&] { build.emit(Action::Goto, exit); });
}

bool DeferWalker::runInPad(ir::Label *exit) {
  build.assign(unwinding, build.call(rt::panicland, unwinding));
  if (deferBits == nullptr)
    build.loop([&](ir::Label *loop) {
      build.breakUnless(build.call(rt::deferunwind, head, unwinding), loop);
      stopIfRecovered(exit);
    });
  forEachPendingCall([&](const OpenCall &pending) {
    const bool mayRecover = pending.code->summary.mayRecover;
    if (mayRecover)
      build.run(rt::panicstamp, unwinding, build.code(*pending.code));
    call(pending);
    if (mayRecover)
      stopIfRecovered(exit);
  });
  build.run(rt::panicresume, unwinding);
  return deferBits == nullptr ||
         llvm::any_of(openCalls, [](const OpenCall &each) { return each.code->summary.mayRecover; });
}

} // namespace lowgo::walk
