// The lowgo command.
#include "backend/Backend.h"
#include "driver/Commands.h"
#include "driver/Tasks.h"

#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/thread.h"

#include <malloc.h>

using namespace lowgo;

int main(int count, char **words) {
  auto parsed = driver::parseCommandLine({words + 1, words + count});
  if (const auto *status = std::get_if<driver::ExitStatus>(&parsed))
    return *status;

  // Growing and shrinking the heap in small steps costs a tenth of a build's time in system calls.
  constexpr int heapStepBytes = 32 << 20;
  mallopt(M_TOP_PAD, heapStepBytes);
  mallopt(M_MMAP_THRESHOLD, heapStepBytes);
  mallopt(M_TRIM_THRESHOLD, 8 * heapStepBytes);

  llvm::setBugReportMsg(
      "lowgo: internal compiler error. Please report it, with the program that causes it.\n");
  llvm::sys::SetOneShotPipeSignalFunction(llvm::sys::DefaultOneShotPipeSignalHandler);
  llvm::EnablePrettyStackTrace();
  llvm::sys::PrintStackTraceOnErrorSignal(words[0]);
  backend::initialize();
  llvm::thread(std::optional(driver::threadStackBytes), [&] {
    driver::execute(std::get<driver::Request>(parsed));
  }).join();
}
