// Tells the user how a build is getting on.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <chrono>
#include <mutex>

namespace lowgo::driver {

/// Shows a line on a terminal once a build has taken a while. If verbose, it names each package instead.
class Progress {
public:
  explicit Progress(bool verbose) : verbose(verbose) {}

  void expect() { ++total; }
  /// Thread-safe.
  void begin(llvm::StringRef package);
  void clear();

private:
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  std::mutex mutex;
  unsigned begun = 0;
  unsigned total = 0;
  bool verbose;
  bool isShown = false;
};

} // namespace lowgo::driver
