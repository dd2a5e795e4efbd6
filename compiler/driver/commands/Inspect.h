// `lowgo emit` and `lowgo explain`.
#pragma once

#include "driver/pipeline/Build.h"
#include "driver/request/Flags.h"

namespace lowgo::inspect {
struct CodeOptions;
} // namespace lowgo::inspect

namespace lowgo::driver {

void addEmitFlags(Flags &flags);
llvm::Error emitStage(Build &build, Roots roots);

void addExplainFlags(Flags &flags);
llvm::Error explainDecisions(Build &build, Roots roots);

/// Both commands generate code as a build with the same flags would.
inspect::CodeOptions codeOptionsOf(const Session &session);
/// For a --func that selects nothing.
llvm::Error noSuchFunction(const Request &request);

} // namespace lowgo::driver
