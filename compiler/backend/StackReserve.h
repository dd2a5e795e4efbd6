// Checks that the runtime's code without stack checks fits in the reserve that abi/Stack.h states.
#pragma once

#include "backend/Backend.h"

#include "llvm/Support/Error.h"

#include <vector>

namespace lowgo::backend {

class StackReserve {
public:
  /// Notes the direct calls in `runtime`, before code generation spoils it.
  explicit StackReserve(const llvm::Module &runtime);

  /// Fails for each unchecked function that a goroutine can call, if it and its callees need too much.
  llvm::Error check(const FrameSizes &frameSizes) const;

private:
  std::uint64_t depthOf(llvm::StringRef function, const FrameSizes &frameSizes, FrameSizes &depths) const;

  /// The unchecked functions, each with those of them that it calls.
  llvm::StringMap<std::vector<std::string>> callees;
  /// Those that Go code or a checked function calls.
  std::vector<std::string> entries;
};

} // namespace lowgo::backend
