// The lowerings of select.
#pragma once

#include "ir/Builder.h"

namespace lowgo::walk {

/// One case with its operands and body already walked. The channel and any sent value are in temporaries,
/// evaluated in source order.
struct SelectCase {
  bool isSend = false;
  ir::Expr *channel = nullptr;
  ir::Expr *element = nullptr; ///< What is sent, or where a received value goes, if anywhere.
  ir::Expr *ok = nullptr;      ///< Where a receive's second result goes, if anywhere.
  ir::Block body;
};

struct Select {
  std::vector<SelectCase> cases;
  std::optional<ir::Block> defaultBody;
};

struct SelectLowering {
  llvm::StringRef name;
  std::string reason;
};

/// Lowers a select statement to the cheapest form that keeps its meaning.
SelectLowering walkSelectCases(ir::Builder &build, const Select &select);

} // namespace lowgo::walk
