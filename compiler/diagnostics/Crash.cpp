#include "diagnostics/Crash.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace lowgo::diagnostics {
namespace {

/// LLVM would end with status 1 for some of these, which is for faults in the user's program.
void abortOnFatalError(void * /*unused*/, const char *reason, bool /*wantsCrashReport*/) {
  llvm::errs() << "lowgo: " << reason << "\n";
  std::abort();
}

/// It must not allocate.
void exitWithoutMemory(void * /*unused*/, const char * /*reason*/, bool /*wantsCrashReport*/) {
  llvm::errs() << "lowgo: out of memory\n";
  if (const auto *activity = static_cast<const llvm::PrettyStackTraceEntry *>(llvm::SavePrettyStackState()))
    activity->print(llvm::errs());
  llvm::sys::RunInterruptHandlers(); // Removes unfinished files.
  std::_Exit(EXIT_FAILURE);
}

} // namespace

void Activity::print(llvm::raw_ostream &out) const { out << verb << " function " << function << "\n"; }

void reportCrashes(const char *programName) {
  llvm::setBugReportMsg("lowgo: internal compiler error. The fault is lowgo's, not your program's.\n"
                        "Please report it, with the function named below and the lines that follow.\n");
  llvm::EnablePrettyStackTrace();
  llvm::sys::PrintStackTraceOnErrorSignal(programName);
  llvm::install_fatal_error_handler(abortOnFatalError);
  llvm::install_bad_alloc_error_handler(exitWithoutMemory);
  llvm::install_out_of_memory_new_handler();
}

} // namespace lowgo::diagnostics
