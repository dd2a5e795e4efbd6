// What lowgo says when it cannot go on: after a fault of its own or of LLVM's, or without memory.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/PrettyStackTrace.h>

namespace lowgo::diagnostics {

/// Names, in any such report, the function or data that this thread works on. LLVM's passes name theirs
/// likewise.
class Activity : public llvm::PrettyStackTraceEntry {
public:
  Activity(llvm::StringRef verb, llvm::StringRef name, llvm::StringRef kind = "function")
      : verb(verb), name(name), kind(kind) {}
  void print(llvm::raw_ostream &out) const override;

private:
  llvm::StringRef verb;
  llvm::StringRef name;
  llvm::StringRef kind;
};

/// Removes unfinished files, and ends the process with status 1.
[[noreturn]] void exitAtOnce();

/// Call once, before any other thread starts.
void reportCrashes(const char *programName);

} // namespace lowgo::diagnostics
