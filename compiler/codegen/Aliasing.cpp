#include "codegen/Aliasing.h"

#include "ir/Components.h"
#include "types/Object.h"

#include <llvm/IR/MDBuilder.h>

namespace lowgo::codegen {

namespace {

bool importsUnsafe(const types::Package &package) {
  return llvm::any_of(package.files, [](const auto &file) {
    return llvm::any_of(file->imports,
                        [](const syntax::ImportDecl *import) { return import->path == "unsafe"; });
  });
}

} // namespace

Region regionOf(const types::Type *scalar) {
  if (scalar->underlyingKind() == types::Kind::Uintptr)
    return Region::Anywhere;
  return ir::isPointerLike(scalar) ? Region::Pointer : Region::Number;
}

Region regionAt(const ir::Expr &place, Region region) {
  if (region != Region::Number || !ir::isScalar(place.type))
    return region;
  if (place.op == ir::Op::Field && ir::hasLength(place.operand()->type))
    return Region::Length;
  return place.op == ir::Op::Index ? Region::Element : region;
}

AliasTags::AliasTags(llvm::LLVMContext &context) {
  llvm::MDBuilder builder(context);
  const auto add = [&](Region region, llvm::StringRef name, llvm::MDNode *parent) {
    llvm::MDNode *type = builder.createTBAAScalarTypeNode(name, parent);
    tags[static_cast<size_t>(region)] = builder.createTBAAStructTagNode(type, type, 0);
    return type;
  };
  llvm::MDNode *root = builder.createTBAARoot("Go");
  add(Region::Pointer, "pointer", root);
  llvm::MDNode *number = add(Region::Number, "number", root);
  add(Region::Length, "length", number);
  add(Region::Element, "element", number);
}

llvm::MDNode *AliasTags::tagFor(Region region, const ir::Function &function) {
  const auto [isSafe, isNew] = safePackages.try_emplace(function.package);
  if (isNew)
    isSafe->second = !importsUnsafe(*function.package);
  return isSafe->second ? tags[static_cast<size_t>(region)] : nullptr;
}

} // namespace lowgo::codegen
