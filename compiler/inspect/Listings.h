// Fills in what the page shows beside the source, with the source line that each line comes from.
#pragma once

#include "inspect/Excerpt.h"
#include "inspect/Generated.h"

namespace lowgo::inspect {

/// The excerpts are all from one module. Directives and metadata, which only tools read, are left out.
void fillListings(llvm::MutableArrayRef<Excerpt> excerpts, const CodeOptions &options);

} // namespace lowgo::inspect
