// The driver's way into LLVM, apart so that little of the driver needs LLVM's IR.
#pragma once

#include "driver/pipeline/RecordedPaths.h"
#include "driver/pipeline/Session.h"
#include "ir/Module.h"

namespace lowgo::driver {

/// The object file for a module that has been walked.
std::string generateObject(const Session &session, const RecordedPaths &paths, const ir::Module &module,
                           bool isStandard);

/// What LOWGO_PIECESTRESS asks for, which spares the standard library: see backend/LargeFunctions.h.
unsigned forcedPieceSize(bool isStandard);

} // namespace lowgo::driver
