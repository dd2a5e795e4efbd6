// The values of //go:embed variables.
#pragma once

#include "ir/Builder.h"
#include "lower/Lower.h"

namespace lowgo::lower {

/// `type` is a string, a byte slice or embed.FS.
ir::Expr *embeddedValue(ir::Builder &build, const types::Type *type, std::vector<EmbeddedFile> files);

} // namespace lowgo::lower
