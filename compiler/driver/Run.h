// `lowgo run`.
#pragma once

#include "driver/Build.h"

namespace lowgo::driver {

/// The program takes the place of this process, and so has its input, signals and exit status.
llvm::Error runProgram(Build &build, Roots roots);

/// This process's environment, with `settings` of the form NAME=VALUE taking precedence.
std::vector<std::string> environmentWith(std::vector<std::string> settings);

/// The form that exec takes. It points into `words`.
std::vector<char *> asArgumentList(std::vector<std::string> &words);

} // namespace lowgo::driver
