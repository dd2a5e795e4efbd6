// Running a program that lowgo has built, and reading what it prints.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>

namespace lowgo::driver {

struct Launch {
  std::vector<std::string> words;    ///< The executable's path, and its arguments.
  std::vector<std::string> settings; ///< NAME=VALUE, over our environment.
  std::string folder = ".";
  std::string input = "/dev/null";
  std::optional<std::chrono::seconds> limit; ///< It is killed after this long.
};

struct Ending {
  int status = 0; ///< As waitpid gives it.
  bool isOverdue = false;

  bool isSuccess() const { return status == 0 && !isOverdue; }
  /// In the go command's words, such as "exit status 2".
  std::string describe() const;
};

using Output = llvm::function_ref<void(llvm::StringRef)>;

/// `take` gets both of its outputs. Several threads may do this at once.
llvm::Expected<Ending> runChild(const Launch &launch, Output take);

/// Replaces this process, which keeps its folder and input. It returns only if that fails.
llvm::Error becomeChild(const Launch &launch);

} // namespace lowgo::driver
