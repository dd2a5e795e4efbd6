#include "codegen/Aliasing.h"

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

Region regionWithin(const types::Type *holder) {
  if (holder->isComplex())
    return Region::AnyNumber;
  return holder->hasPointers() ? Region::BesidePointers : Region::PointerFree;
}

Region regionOf(const ir::Expr &place) {
  if (place.op == ir::Op::Field)
    return regionWithin(place.operand()->type);
  return place.op == ir::Op::Index ? Region::PointerFree : Region::AnyNumber;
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
  llvm::MDNode *number = add(Region::AnyNumber, "number", root);
  add(Region::BesidePointers, "number beside pointers", number);
  add(Region::PointerFree, "number in pointer-free memory", number);
}

llvm::MDNode *AliasTags::tagFor(Region region, const ir::Function &function) {
  const auto [isSafe, isNew] = safePackages.try_emplace(function.package);
  if (isNew)
    isSafe->second = !importsUnsafe(*function.package);
  return isSafe->second ? tags[static_cast<size_t>(region)] : nullptr;
}

} // namespace lowgo::codegen
