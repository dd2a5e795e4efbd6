// Go's types as DWARF describes them. Strings, slices and interfaces have the field names that gc gives them.
#pragma once

#include "ir/Components.h"

#include <llvm/IR/DIBuilder.h>

namespace lowgo::codegen {

class DebugTypes {
public:
  explicit DebugTypes(llvm::DIBuilder &builder) : builder(builder) {}

  llvm::DIType *of(const types::Type *type);

private:
  struct Member {
    llvm::StringRef name;
    llvm::DIType *type;
    std::uint64_t offset;
    std::uint64_t size = sizeof(void *);
  };
  using Members = llvm::SmallVector<Member, 4>;

  llvm::DIType *describe(const types::Type *type);
  llvm::DIType *describeNamed(const types::Type *type);
  llvm::DIType *describeNumber(const types::Type *type);
  llvm::DIType *describeArray(const types::Array &array);
  llvm::DIType *describeMap(const types::Map &map);
  llvm::DIType *describeAsStruct(const types::Type *type);
  Members membersOf(const types::Type *type);
  llvm::DIType *pointerTo(llvm::DIType *target);
  llvm::DIType *alias(const types::Type *type, llvm::DIType *representation);
  llvm::DICompositeType *newStruct(llvm::StringRef name, std::uint64_t size);
  void setMembers(llvm::DICompositeType *&holder, const Members &members);

  llvm::DIBuilder &builder;
  llvm::DenseMap<const types::Type *, llvm::TypedTrackingMDRef<llvm::DIType>> known;
};

} // namespace lowgo::codegen
