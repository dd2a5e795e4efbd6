// `lowgo run`.
#pragma once

#include "driver/pipeline/Build.h"

namespace lowgo::driver {

/// The program takes the place of this process, and so has its input, signals and exit status.
/// With --explore it is run many times instead.
llvm::Error runProgram(Build &build, Roots roots);

} // namespace lowgo::driver
