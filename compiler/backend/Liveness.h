// Which saved registers and spill slots a function still needs after each call. The collector skips the rest,
// which would otherwise keep dead objects alive. abi/FrameTable.h has the meaning of the bits.
#pragma once

#include "abi/FrameTable.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class MachineFunction;
class MachineInstr;
} // namespace llvm

namespace lowgo::backend {

/// As LLVM names them.
constexpr const char *savedRegisterNames[abi::SavedRegisterCount] = {"RBX", "R12", "R13", "R14", "R15"};

struct Liveness {
  /// The registers, and the words of the frame whose every use can be seen. Zero if the frame is unusual.
  abi::Places tracked = 0;
  abi::Gap gap;
  /// For each instruction during which the collector can run, unless any answer would do.
  llvm::DenseMap<const llvm::MachineInstr *, abi::Places> liveAfter{0};
};

/// For a function whose code is final.
Liveness findLiveness(const llvm::MachineFunction &function);

} // namespace lowgo::backend
