// The driver's way into LLVM, apart so that little of the driver needs LLVM's IR.
#pragma once

#include "driver/pipeline/Build.h"
#include "inspect/Generated.h"

namespace lowgo::driver {

/// How a build makes the package's code, and so how `emit` and `explain` do.
inspect::CodeOptions codeOptionsOf(const Build &build, const Package &package);

/// The object file for a package whose module has been walked.
std::string generateObject(const Build &build, const Package &package);

/// What LOWGO_PIECESTRESS asks for, which spares the standard library: see backend/LargeFunctions.h.
unsigned forcedPieceSize(bool isStandard);

} // namespace lowgo::driver
