#include "driver/process/Progress.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace lowgo::driver {
namespace {

constexpr llvm::StringLiteral clearLine = "\r\033[K";
constexpr std::chrono::milliseconds patience{300};
constexpr size_t longestName = 50;

} // namespace

void Progress::begin(llvm::StringRef package) {
  std::scoped_lock lock(mutex);
  ++begun;
  if (verbose) {
    llvm::errs() << (package + "\n").str();
  } else if (std::chrono::steady_clock::now() - start > patience &&
             llvm::sys::Process::StandardErrIsDisplayed()) {
    llvm::errs() << clearLine << "compiling " << begun << "/" << total << " "
                 << package.take_back(longestName);
    isShown = true;
  }
}

void Progress::clear() {
  if (std::exchange(isShown, false))
    llvm::errs() << clearLine;
}

} // namespace lowgo::driver
