// `lowgo emit` and `lowgo explain`.
#pragma once

#include "driver/pipeline/Build.h"

namespace lowgo::inspect {
struct CodeOptions;
} // namespace lowgo::inspect

namespace lowgo::driver {

llvm::Error emitStage(Build &build, Roots roots);
llvm::Error explainDecisions(Build &build, Roots roots);

/// Both commands generate code as a build with the same flags would.
inspect::CodeOptions codeOptionsOf(const Session &session);
/// For a --func that selects nothing.
llvm::Error noSuchFunction(const Request &request);

} // namespace lowgo::driver
