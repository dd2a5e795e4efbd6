// The lowerings of select.
#pragma once

#include "ir/Builder.h"
#include "ir/Journal.h"

namespace lowgo::walk {

/// One case with its operands and body already walked. The channel and any sent value are in temporaries,
/// evaluated in source order.
struct SelectCase {
  source::Pos pos;
  bool isSend = false;
  ir::Expr *channel = nullptr;
  ir::Expr *element = nullptr; ///< What is sent, or where a received value goes, if anywhere.
  ir::Expr *ok = nullptr;      ///< Where a receive's second result goes, if anywhere.
  ir::Block body;
};

struct Select {
  std::vector<SelectCase> cases;
  std::optional<ir::Block> defaultBody;
  source::Pos defaultPos;
};

struct SelectLowering {
  llvm::StringRef name;
  ir::Explanation why;
};

/// Lowers a select statement to the cheapest form that keeps its meaning.
SelectLowering walkSelectCases(ir::Builder &build, const Select &select);

/// The cases in the order of the scase array.
std::vector<ir::CaseSlot> slotsOf(const Select &select);

/// Lowers a select of any shape so that the runtime counts its outcomes for `site`: see Sites.h.
void walkCountedSelect(ir::Builder &build, const Select &select, ir::Expr *site);

} // namespace lowgo::walk
