// Sizes, alignments and offsets, as gc has them on amd64.
#include "types/Context.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/MathExtras.h>

namespace lowgo::types {
namespace {

constexpr uint64_t word = 8;

uint64_t limited(uint64_t size) { return std::min(size, Layout::tooLarge); }

Layout layoutOfArray(const Array &array) {
  const Layout &element = array.element->layout();
  const uint64_t size = limited(llvm::SaturatingMultiply(element.size, array.length));
  const bool hasPointers = size != 0 && element.pointerBytes != 0;
  return {size, element.align, hasPointers ? size - element.size + element.pointerBytes : 0};
}

Layout layoutOfRecord(const Type &type, llvm::SmallVectorImpl<uint64_t> &offsets) {
  Layout record;
  uint64_t lastSize = 0;
  forEachPart(&type, [&](const Type *part) {
    const Layout &field = part->layout();
    const uint64_t offset = offsets.emplace_back(llvm::alignTo(record.size, field.align));
    if (field.pointerBytes != 0)
      record.pointerBytes = offset + field.pointerBytes;
    record.align = std::max(record.align, field.align);
    record.size = limited(offset + field.size);
    lastSize = field.size;
  });
  // The address of a final empty field must not point at the next object.
  const bool needsPadding = record.size != 0 && lastSize == 0;
  record.size = limited(llvm::alignTo(record.size + (needsPadding ? 1 : 0), record.align));
  record.offsets = offsets;
  return record;
}

Layout layoutOfNamed(const Named &named) {
  Layout layout = named.underlying()->layout();
  const Package *package = named.object->package;
  if (named.object->name == "align64" &&
      (package->path == "sync/atomic" || package->path == "internal/runtime/atomic"))
    layout.align = word;
  return layout;
}

Layout layoutOf(const Type &type, llvm::SmallVectorImpl<uint64_t> &offsets) {
  switch (type.kind()) {
  case Kind::Bool:
  case Kind::UntypedBool:
  case Kind::Int8:
  case Kind::Uint8: return {1, 1};
  case Kind::Int16:
  case Kind::Uint16: return {2, 2};
  case Kind::Int32:
  case Kind::Uint32:
  case Kind::UntypedRune:
  case Kind::Float32: return {4, 4};
  case Kind::Int:
  case Kind::Int64:
  case Kind::Uint:
  case Kind::Uint64:
  case Kind::Uintptr:
  case Kind::UntypedInt:
  case Kind::Float64:
  case Kind::UntypedFloat: return {word, word};
  case Kind::Complex64: return {word, 4};
  case Kind::Complex128:
  case Kind::UntypedComplex: return {2 * word, word};
  case Kind::Pointer:
  case Kind::UnsafePointer:
  case Kind::Chan:
  case Kind::Map:
  case Kind::Signature:
  case Kind::UntypedNil: return {word, word, word};
  case Kind::String:
  case Kind::UntypedString: return {2 * word, word, word};
  case Kind::Interface: return {2 * word, word, 2 * word};
  case Kind::Slice: return {3 * word, word, word};
  case Kind::Array: return layoutOfArray(llvm::cast<Array>(type));
  case Kind::Struct:
  case Kind::Tuple: return layoutOfRecord(type, offsets);
  case Kind::Named: return layoutOfNamed(llvm::cast<Named>(type));
  case Kind::Invalid:
  case Kind::TypeParam: return {};
  }
  llvm_unreachable("every kind has a layout");
}

} // namespace

const Layout &Type::computeLayout() const {
  llvm::SmallVector<uint64_t, 16> offsets;
  const Layout *layout = owner->keep(*this, layoutOf(*this, offsets));
  cachedLayout.store(layout, std::memory_order_release);
  return *layout;
}

} // namespace lowgo::types
