#include "diagnostics/Crash.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstdlib>

namespace lowgo::diagnostics {
namespace {

/// Of LLVM's fatal errors, only a failed write is no fault of lowgo's.
void handleFatalError(void * /*unused*/, const char *reason, bool /*wantsCrashReport*/) {
  llvm::errs() << "lowgo: " << reason << "\n";
  if (llvm::StringRef(reason).starts_with("IO failure"))
    exitAtOnce();
  std::abort();
}

/// It must not allocate.
void exitWithoutMemory(void * /*unused*/, const char * /*reason*/, bool /*wantsCrashReport*/) {
  llvm::errs() << "lowgo: out of memory\n";
  if (const auto *activity = static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState()))
    activity->print(llvm::errs());
  exitAtOnce();
}

} // namespace

void Activity::print(llvm::raw_ostream &out) const { out << verb << " " << kind << " " << name << "\n"; }

void exitAtOnce() {
  llvm::sys::RunInterruptHandlers();
  std::_Exit(EXIT_FAILURE);
}

void reportCrashes(const char *programName) {
  llvm::setBugReportMsg("lowgo: internal compiler error. The fault is lowgo's, not your program's.\n"
                        "Please report it, with the function named below and the lines that follow.\n");
  llvm::EnablePrettyStackTrace();
  llvm::sys::PrintStackTraceOnErrorSignal(programName);
  // Past `ulimit -f` a write should fail, as on a full disk. Unlike SIG_IGN, a handler is not inherited.
  std::signal(SIGXFSZ, [](int) {});
  llvm::install_fatal_error_handler(handleFatalError);
  llvm::install_bad_alloc_error_handler(exitWithoutMemory);
  llvm::install_out_of_memory_new_handler();
}

} // namespace lowgo::diagnostics
