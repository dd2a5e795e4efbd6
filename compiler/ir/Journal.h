// What the passes decided and why. They write it down only for a module that is being inspected.
#pragma once

#include "ir/Nodes.h"

#include <llvm/ADT/DenseMap.h>

#include <string>

namespace lowgo::ir {

struct Note {
  source::Pos pos;
  std::string text;
};

/// A case of a select.
struct CaseSlot {
  source::Pos pos;
  bool isSend;
};

struct Explanation {
  std::string reason;
  /// The other lines that led to the decision, from cause to effect. The last one is to blame.
  std::vector<Note> notes;
  /// The change that would make it cheaper, if there is one.
  std::string advice;
  /// What else would have to change too.
  std::vector<std::string> otherReasons;
  /// For selectgo, the cases in the order of the scase array.
  std::vector<CaseSlot> cases;
};

/// How a select, a defer or an allocation was lowered.
struct Decision {
  const Function *function;
  source::Pos pos;
  llvm::StringRef statement;
  llvm::StringRef lowering;
  Explanation why;
};

struct Journal {
  std::vector<Decision> decisions;
  /// For each variable and allocation that escapes, the steps by which it does.
  llvm::DenseMap<const Escape *, std::vector<Note>> escapePaths;
};

} // namespace lowgo::ir
