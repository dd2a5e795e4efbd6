// Which lowering each defer statement gets, and why. Walk and `lowgo explain` read the same row of one table.
#pragma once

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
  size_t defers = 0;
  size_t returns = 0;
  source::Pos repeatingDefer;
  const ir::Variable *resultOnHeap = nullptr;
};

struct DeferChoice {
  DeferStrategy strategy;
  std::string reason;
  source::Pos blame;
};

/// `enclosingLoop` is the loop that repeats the statement, if there is one.
DeferChoice chooseDeferStrategy(const DeferFacts &facts, source::Pos enclosingLoop);

} // namespace lowgo::walk
