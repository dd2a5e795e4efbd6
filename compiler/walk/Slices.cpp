// make, append, copy and clear on slices.
#include "walk/Rewrites.h"

namespace lowgo::walk {

namespace {

/// A slice of unknown size that does not escape starts in a buffer of this size, if it fits.
constexpr std::uint64_t stackBufferBytes = 32;

Expr *exceeds(Builder &build, Expr *value, Expr *limit) {
  const Type *word = build.basic(types::Kind::Uint);
  return build.compare(Op::Greater, build.convert(value, word), build.convert(limit, word));
}

Expr *bytesIn(Builder &build, const Expr &slice, Expr *count) {
  return build.binary(Op::Mul, count, sizeOf(build, ir::elementOf(slice.type)));
}

Expr *addressAt(Builder &build, Expr *slice, Expr *index) {
  return build.make(Op::Offset, build.rawPointer(),
                    {build.field(slice, ir::Data), bytesIn(build, *slice, index)});
}

void moveElements(Builder &build, Expr *to, Expr *from, Expr *count) {
  build.evaluate(build.intrinsic(ir::Intrinsic::memmove, build.noValue(),
                                 {to, build.field(from, ir::Data), bytesIn(build, *from, count)}));
}

void clearElements(Builder &build, Expr *slice, Expr *from, Expr *count) {
  build.evaluate(build.intrinsic(ir::Intrinsic::memclear, build.noValue(),
                                 {addressAt(build, slice, from), bytesIn(build, *slice, count)}));
}

Expr *callMakeSlice(Builder &build, const Type *slice, Expr *length, Expr *capacity) {
  const Type *element = ir::elementOf(slice);
  return build.call(rt::makeslice, length, capacity, sizeOf(build, element),
                    build.boolean(element->hasPointers()));
}

/// The stable `slice` with `added` more elements, which hold anything. An empty slice grows into a buffer in
/// the frame if `hasBuffer` is not null and holds true, which it then no longer does.
Expr *extend(Builder &build, Expr *slice, Expr *added, Expr *hasBuffer = nullptr) {
  const Type *element = ir::elementOf(slice->type);
  Expr *data = build.declare("data", build.rawPointer(), build.field(slice, ir::Data));
  Expr *capacity = build.declare("capacity", build.intType(), build.field(slice, ir::Cap));
  Expr *length = build.temporary(build.binary(Op::Add, build.field(slice, ir::Len), added));
  const auto growOnHeap = [&] {
    build.emit(Action::Assign,
               build.call(rt::growslice, data, build.field(slice, ir::Len), capacity, added,
                          sizeOf(build, element), build.boolean(element->hasPointers())),
               {data, capacity});
  };
  const auto growInFrame = [&] {
    const std::uint64_t room = stackBufferBytes / element->size();
    build.assign(data, allocate(build, build.types.arrayOf(element, room), nullptr, /*onHeap=*/false));
    build.assign(capacity, build.integer(room));
    build.assign(hasBuffer, build.boolean(false));
  };
  build.ifThen(build.unlikely(exceeds(build, length, capacity)), [&] {
    if (hasBuffer == nullptr)
      growOnHeap();
    else
      build.ifThen(build.binary(Op::AndAlso, hasBuffer, build.isZero(build.field(slice, ir::Len))),
                   growInFrame, growOnHeap);
  });
  return build.temporary(build.make(Op::Composite, slice->type, {data, length, capacity}));
}

} // namespace

Expr *walkMakeSlice(Builder &build, const Expr &make) {
  const Type *element = ir::elementOf(make.type);
  Expr *length = build.stable(make.operand());
  Expr *capacity = make.operands.size() > 1 ? build.stable(make.operand(1)) : length;
  Expr *onHeap = callMakeSlice(build, make.type, length, capacity);
  const bool isFixed = capacity->op == Op::Integer;
  if (make.escape || element->size() == 0 || (!isFixed && element->size() > stackBufferBytes))
    return build.make(Op::Composite, make.type, {onHeap, length, capacity});

  // The runtime also reports sizes that are out of range.
  const std::uint64_t room = isFixed ? capacity->integer : stackBufferBytes / element->size();
  Expr *data = build.declare("data", build.rawPointer());
  build.ifThen(
      build.binary(Op::OrElse, exceeds(build, capacity, build.integer(room)),
                   exceeds(build, length, capacity)),
      [&] { build.assign(data, onHeap); },
      [&] {
        build.assign(data, allocate(build, build.types.arrayOf(element, room), nullptr, /*onHeap=*/false));
      });
  return build.make(Op::Composite, make.type, {data, length, capacity});
}

bool canAppendInFrame(const Expr &append) {
  const Type *element = ir::elementOf(append.type);
  const std::uint64_t addedBytes = (append.operands.size() - 1) * element->size();
  return !append.escape && addedBytes > 0 && addedBytes <= stackBufferBytes && !leadsToOtherObjects(element);
}

Expr *walkAppend(Builder &build, const Expr &append, Expr *hasBuffer) {
  const Values operands =
      llvm::map_to_vector<2>(append.operands, [&](Expr *value) { return build.stable(value); });
  Expr *slice = operands.front();
  Expr *result = extend(build, slice, build.integer(operands.size() - 1), hasBuffer);
  for (const auto [offset, value] : llvm::enumerate(llvm::drop_begin(operands))) {
    Expr *end = build.field(slice, ir::Len);
    Expr *index = offset == 0 ? end : build.binary(Op::Add, end, build.integer(offset));
    build.assign(build.index(result, index, /*checked=*/false), value);
  }
  return result;
}

Expr *walkAppendSlice(Builder &build, const Expr &append) {
  Expr *slice = build.stable(append.operand(0));
  Expr *tail = build.stable(append.operand(1));
  Expr *result = extend(build, slice, build.field(tail, ir::Len));
  moveElements(build, addressAt(build, result, build.field(slice, ir::Len)), tail,
               build.field(tail, ir::Len));
  return result;
}

Expr *extendWithZeros(Builder &build, Expr *slice, Expr *count) {
  slice = build.stable(slice);
  count = build.stable(count);
  build.ifThen(build.unlikely(build.compare(Op::Less, count, build.integer(0))),
               [&] { build.evaluate(callMakeSlice(build, slice->type, count, count)); });
  Expr *result = extend(build, slice, count);
  clearElements(build, result, build.field(slice, ir::Len), count);
  return result;
}

Expr *walkCopy(Builder &build, const Expr &copy) {
  Expr *to = build.stable(copy.operand(0));
  Expr *from = build.stable(copy.operand(1));
  Expr *count = build.temporary(build.binary(Op::Min, build.field(to, ir::Len), build.field(from, ir::Len)));
  moveElements(build, build.field(to, ir::Data), from, count);
  return count;
}

void clearSlice(Builder &build, Expr *slice) {
  slice = build.stable(slice);
  clearElements(build, slice, build.integer(0), build.field(slice, ir::Len));
}

} // namespace lowgo::walk
