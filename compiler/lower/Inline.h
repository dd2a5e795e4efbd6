// Inlines small functions ahead of escape analysis, as gc does, so that what a constructor returns can live
// on its caller's stack. It also carries small functions across packages. LLVM does all other inlining.
#pragma once

#include "lower/PackageLowerer.h"

namespace lowgo::lower {

class Inliner {
public:
  explicit Inliner(PackageLowerer &package) : package(package) {}

  /// Handles the callees first, and then decides whether `function` is itself inlinable.
  void inlineCallsIn(ir::Function &function);

private:
  /// How much a place may take in.
  enum class Room : std::uint8_t { Scant, Little, Usual, InLoop };

  struct Progress {
    bool isDone = false;
    unsigned cost = 0;
  };

  static Room roomIn(const ir::Function &function);
  static unsigned budgetFor(const ir::Function &callee, Room room);
  void inlineCallsIn(ir::Block &block, Room room);
  bool canInline(ir::Function &callee, Room room);

  PackageLowerer &package;
  llvm::DenseMap<const ir::Function *, Progress> progress;
};

} // namespace lowgo::lower
