// The commands that concern lowgo's own installation.
#pragma once

#include "driver/pipeline/Build.h"
#include "driver/request/Flags.h"

namespace lowgo::driver {

llvm::Error printVersion();
llvm::Error cleanCache();

void addEnvFlags(Flags &flags);
/// Prints the settings that the request names, or all of them.
llvm::Error printEnvironment(const Request &request);

/// Compiles packages of the standard library, and keeps them in lowgo's own folder for every user.
llvm::Error precompile(Build &build, Roots roots);

} // namespace lowgo::driver
