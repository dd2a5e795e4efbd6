// The lowgo command.
#include "backend/Backend.h"
#include "diagnostics/Crash.h"
#include "driver/commands/CommandTable.h"
#include "driver/commands/Commands.h"
#include "driver/commands/Stats.h"
#include "driver/process/Threads.h"

#include "llvm/Support/Signals.h"

#include <malloc.h>

using namespace lowgo;

namespace {

int carryOut(const driver::Request &request) {
  // Growing and shrinking the heap in small steps costs a tenth of a build's time in system calls.
  constexpr int heapStepBytes = 32 << 20;
  mallopt(M_TOP_PAD, heapStepBytes);
  mallopt(M_MMAP_THRESHOLD, heapStepBytes);
  mallopt(M_TRIM_THRESHOLD, 8 * heapStepBytes);

  llvm::sys::SetOneShotPipeSignalFunction(llvm::sys::DefaultOneShotPipeSignalHandler);
  diagnostics::reportCrashes(program_invocation_name);
  backend::initialize();
  driver::startThread([&] { driver::execute(request); }).join();
  llvm_unreachable("a command ends the process");
}

} // namespace

int main(int count, char **words) {
  const auto parsed = driver::parseCommandLine(driver::commandTable(), {words + 1, words + count});
  if (const auto *status = std::get_if<driver::ExitStatus>(&parsed))
    return *status;
  const auto &request = std::get<driver::Request>(parsed);
  if (request.inspect.countsSites)
    return driver::runWithStats(request, [&] { return carryOut(request); });
  return carryOut(request);
}
