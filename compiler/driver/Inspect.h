// `lowgo emit` and `lowgo explain`.
#pragma once

#include "driver/Build.h"

namespace lowgo::driver {

llvm::Error emitStage(Build &build, Roots roots);
llvm::Error explainDecisions(Build &build, Roots roots);

} // namespace lowgo::driver
