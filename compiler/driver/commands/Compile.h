// `lowgo build`, `install` and `check`.
#pragma once

#include "driver/pipeline/Build.h"

namespace lowgo::driver {

llvm::Error buildPackages(Build &build, Roots roots);
llvm::Error checkPackages(Build &build, Roots roots);

} // namespace lowgo::driver
