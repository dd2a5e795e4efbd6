// Which lowering each defer statement gets, and why. Walk and `lowgo explain` read the same row of one table.
#pragma once

#include "ir/Journal.h"
#include "ir/Module.h"

namespace lowgo::walk {

enum class DeferStrategy : std::uint8_t { OpenCoded, Stack, Heap };

/// The name by which users know the strategy.
llvm::StringRef nameOf(DeferStrategy strategy);

/// What the rules ask about a function, after inlining and escape analysis.
struct DeferFacts {
  DeferFacts(const ir::Function &function, bool optimize);

  const ir::Function &function;
  bool optimize;
  llvm::SmallVector<source::Pos> defers;
  llvm::SmallVector<source::Pos> returns;
  source::Pos repeatingDefer;
  const ir::Variable *resultOnHeap = nullptr;
};

DeferStrategy chooseDeferStrategy(const DeferFacts &facts, const ir::Stmt &defer);

/// Words the same choice. The journal supplies the path by which a result escapes.
ir::Explanation explainDeferStrategy(const DeferFacts &facts, const ir::Stmt &defer,
                                     const ir::Journal &journal);

} // namespace lowgo::walk
