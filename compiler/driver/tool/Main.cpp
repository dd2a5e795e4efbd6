// The lowgo command.
#include "backend/Backend.h"
#include "diagnostics/Crash.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Stats.h"
#include "driver/process/Threads.h"

#include "llvm/Support/Signals.h"

#include <malloc.h>

using namespace lowgo;

int main(int count, char **words) {
  auto parsed = driver::parseCommandLine({words + 1, words + count});
  if (const auto *status = std::get_if<driver::ExitStatus>(&parsed))
    return *status;
  if (const auto status = driver::watchForCounts(std::get<driver::Request>(parsed)))
    return *status;

  // Growing and shrinking the heap in small steps costs a tenth of a build's time in system calls.
  constexpr int heapStepBytes = 32 << 20;
  mallopt(M_TOP_PAD, heapStepBytes);
  mallopt(M_MMAP_THRESHOLD, heapStepBytes);
  mallopt(M_TRIM_THRESHOLD, 8 * heapStepBytes);

  llvm::sys::SetOneShotPipeSignalFunction(llvm::sys::DefaultOneShotPipeSignalHandler);
  diagnostics::reportCrashes(words[0]);
  backend::initialize();
  driver::startThread([&] { driver::execute(std::get<driver::Request>(parsed)); }).join();
}
