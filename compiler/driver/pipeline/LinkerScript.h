// The linker script lays out the executable and defines the symbols of abi/Program.h and abi/FrameTable.h.
#pragma once

#include "driver/pipeline/Build.h"

namespace lowgo::driver {

/// `order` has all the packages of the program, as they are initialised.
std::string linkerScript(const Build &build, const Package &main, llvm::ArrayRef<Package *> order,
                         llvm::StringRef buildInfo);

} // namespace lowgo::driver
