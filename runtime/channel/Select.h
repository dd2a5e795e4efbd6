// Select for those who want to know how it ended.
#pragma once

#include "channel/Channel.h"

namespace lowgo::channel {

/// What a goroutine in a select has as `awaited`.
struct SelectCases {
  abi::SelectCase *cases; ///< The sends come first.
  Word sends;
  Word count;
};

struct Choice {
  Int index; ///< -1 for the default.
  Attempt attempt;
  bool hasParked = false;
};

/// As lowgo_selectgo. `observe` runs with no lock held, before a send on a closed channel panics.
abi::SelectResult selectAndObserve(abi::SelectCase *cases, std::uint16_t *order, Int sends, Int receives,
                                   bool block, FunctionRef<void(const Choice &)> observe);

} // namespace lowgo::channel
