// Channel operations outside select, and the go statement.
#include "ir/Traverse.h"
#include "types/Object.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// The address of a new abi::ChannelSite.
Expr *newChannelSite(Builder &build, const Expr &make) {
  const Type *word = build.basic(types::Kind::Uintptr);
  Expr *name = build.string(build.module.save(types::reflectString(make.type)));
  const Type *site = build.runtimeStruct("chansite", {{"type", name->type}, {"madeAt", word}});
  Expr *initial = build.make(Op::Composite, site, {name, build.integer(0, word)});
  return build.addressOf(build.use(build.module.newData(site, initial, /*isReadOnly=*/false)));
}

} // namespace

void forget(Builder &build, Expr *variable) {
  if (variable->type->hasPointers())
    build.evaluate(build.intrinsic(ir::Intrinsic::scrub, build.noValue(),
                                   {build.addressOf(variable), sizeOf(build, variable->type)}));
}

Expr *elementSizeOf(Builder &build, const Expr &channel) {
  return sizeOf(build, ir::elementOf(channel.type));
}

Expr *walkMakeChan(Builder &build, const Expr &make) {
  Expr *hasPointers = build.boolean(ir::elementOf(make.type)->hasPointers());
  return build.convert(build.call(rt::makechan, make.operand(), elementSizeOf(build, make), hasPointers,
                                  newChannelSite(build, make)),
                       make.type);
}

void walkSend(Builder &build, const Expr &send) {
  Expr *channel = send.operand();
  Expr *value = build.declare("sent", send.operand(1)->type, send.operand(1));
  build.run(rt::chansend1, channel, build.addressOf(value), elementSizeOf(build, *channel));
  forget(build, value);
}

Values walkReceive(Builder &build, const Expr &receive, bool isUsed) {
  Expr *channel = receive.operand();
  Expr *size = elementSizeOf(build, *channel);
  if (!isUsed) {
    build.run(rt::chanrecv1, channel, build.null(), size);
    return {};
  }
  Expr *value = build.reserve("received", ir::elementOf(channel->type));
  Values results{value};
  if (llvm::isa<types::Tuple>(receive.type))
    results.push_back(build.temporary(build.call(rt::chanrecv2, channel, build.addressOf(value), size)));
  else
    build.run(rt::chanrecv1, channel, build.addressOf(value), size);
  if (value->type->hasPointers())
    results.front() = build.temporary(value);
  forget(build, value);
  return results;
}

void walkGo(Builder &build, const Expr &thunk) {
  static_assert(sizeof(abi::GoSite) == sizeof(std::uint64_t));
  ir::Variable *site = build.module.newData(build.basic(types::Kind::Uint64), nullptr, /*isReadOnly=*/false);
  Expr *contents = closureContents(build, thunk);
  Expr *copy = build.declare("thunk", contents->type, contents);
  build.run(rt::newproc, build.addressOf(build.use(site)), build.addressOf(copy),
            sizeOf(build, contents->type));
  forget(build, copy);
}

llvm::DenseSet<const ir::Function *> goroutineBodiesIn(const ir::Module &module) {
  llvm::DenseSet<const ir::Function *> bodies;
  for (const ir::Function &function : module.functions)
    ir::forEachStmt(function.body, [&](const ir::Stmt &statement) {
      if (statement.action == Action::Go && statement.value->op == Op::Closure)
        bodies.insert(statement.value->function);
    });
  return bodies;
}

} // namespace lowgo::walk
