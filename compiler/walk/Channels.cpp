// Channel operations outside select, and the go statement.
#include "types/Object.h"
#include "walk/Rewrites.h"

namespace lowgo::walk {

Expr *elementSizeOf(Builder &build, const Expr &channel) {
  return sizeOf(build, ir::elementOf(channel.type));
}

Expr *walkMakeChan(Builder &build, const Expr &make) {
  Expr *hasPointers = build.boolean(ir::elementOf(make.type)->hasPointers());
  return build.convert(build.call(rt::makechan, make.operand(), elementSizeOf(build, make), hasPointers),
                       make.type);
}

void walkSend(Builder &build, const Expr &send) {
  Expr *channel = send.operand();
  build.run(rt::chansend1, channel, addressOfCopy(build, send.operand(1)), elementSizeOf(build, *channel));
}

Values walkReceive(Builder &build, const Expr &receive, bool isUsed) {
  Expr *channel = receive.operand();
  Expr *size = elementSizeOf(build, *channel);
  if (!isUsed) {
    build.run(rt::chanrecv1, channel, build.null(), size);
    return {};
  }
  Expr *value = build.reserve("received", ir::elementOf(channel->type));
  if (llvm::isa<types::Tuple>(receive.type))
    return {value, build.temporary(build.call(rt::chanrecv2, channel, build.addressOf(value), size))};
  build.run(rt::chanrecv1, channel, build.addressOf(value), size);
  return {value};
}

void walkGo(Builder &build, const Expr &thunk) {
  static_assert(sizeof(abi::GoSite) == sizeof(std::uint64_t));
  ir::Variable *site = build.module.newData(build.basic(types::Kind::Uint64), nullptr, /*isReadOnly=*/false);
  Expr *contents = closureContents(build, thunk);
  build.run(rt::newproc, build.addressOf(build.use(site)), addressOfCopy(build, contents),
            sizeOf(build, contents->type));
}

} // namespace lowgo::walk
