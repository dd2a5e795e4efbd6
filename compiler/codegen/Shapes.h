// How Go values look to LLVM. A small value is a list of scalars and never an LLVM aggregate; any other is
// bytes in memory. Signatures follow abi/Convention.h.
#pragma once

#include "ir/RuntimeEntries.h"
#include "types/Type.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/CallingConv.h>
#include <llvm/IR/DerivedTypes.h>

#include <map>
#include <unordered_map>

namespace lowgo::codegen {

struct Scalar {
  llvm::Type *type; ///< A boolean is an i8.
  std::uint64_t offset;
  bool isLength = false; ///< Or a capacity, of a string or slice.
};

struct Shape {
  bool isInMemory = false;
  llvm::SmallVector<Scalar, 3> scalars; ///< In order of offset. Empty if it is in memory.
};

/// Where one argument or result travels.
struct Slot {
  const types::Type *type;
  bool isInFrame = false;
  std::uint64_t frameOffset = 0;
};

struct Convention {
  llvm::SmallVector<Slot, 4> arguments;
  llvm::SmallVector<Slot, 2> results;
  std::uint64_t frameBytes = 0;
  /// The scalars of the arguments in registers, then padding and the frame's address, then the closure.
  llvm::FunctionType *type = nullptr;
  unsigned frameParameter = 0;
  llvm::AttributeList attributes;
  llvm::CallingConv::ID callingConv = llvm::CallingConv::Swift;
};

class Shapes {
public:
  explicit Shapes(llvm::LLVMContext &context) : context(context) {}

  const Shape &of(const types::Type *type);
  const Convention &goConvention(types::TypeList parameters, types::TypeList results, bool takesClosure);
  /// For a function that only direct calls in its own package reach. What the registers cannot hold is still
  /// an argument to LLVM, which can then see constants in it, and goes on the machine's stack.
  const Convention &privateConvention(types::TypeList parameters, types::TypeList results);
  /// As clang passes the same words to and from the runtime's C++ functions.
  const Convention &cConvention(types::TypeList parameters, types::TypeList results);

private:
  enum class Flavor : std::uint8_t { Direct, Closure, Private, C };
  using Key = std::tuple<std::vector<const types::Type *>, std::vector<const types::Type *>, Flavor>;

  llvm::Type *scalarType(const types::Type *type);
  Shape split(const types::Type *type);
  bool assign(llvm::MutableArrayRef<Slot> slots, unsigned integers, unsigned floats);
  Convention layOut(types::TypeList parameters, types::TypeList results, Flavor flavor);
  const Convention &conventionFor(types::TypeList parameters, types::TypeList results, Flavor flavor);

  llvm::LLVMContext &context;
  std::unordered_map<const types::Type *, Shape> shapes;
  std::map<Key, Convention> conventions;
};

} // namespace lowgo::codegen
