// Places in the source, and their JSON: the part that `explain --json` and the counts of `--stats` have in
// common.
#pragma once

#include "ir/Journal.h"
#include "ir/Module.h"

#include <llvm/Support/JSON.h>

namespace lowgo::ir {

/// `text` with bytes that are not UTF-8 replaced, as JSON requires.
std::string validText(llvm::StringRef text);

struct Place {
  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;
  std::string source; ///< The text of the line.

  auto operator<=>(const Place &) const = default;
};

Place placeOf(const Module &module, source::Pos pos);

llvm::json::Object describePlace(const Place &place);
/// The place, and its direction.
llvm::json::Object describeCase(const Module &module, CaseSlot slot);
/// The place, and its package, function, statement and lowering.
llvm::json::Object describeSite(const Module &module, const Decision &decision);

} // namespace lowgo::ir
