// `lowgo emit` and `lowgo explain`.
#pragma once

#include "driver/pipeline/Build.h"
#include "driver/request/Flags.h"

namespace lowgo::driver {

void addEmitFlags(Flags &flags);
llvm::Error emitStage(Build &build, Roots roots);

void addExplainFlags(Flags &flags);
llvm::Error explainDecisions(Build &build, Roots roots);

/// For a --func that selects nothing.
llvm::Error noSuchFunction(const Request &request);

} // namespace lowgo::driver
