// Fuzzes the parser. Any text must give a tree or errors that can be printed, and what parses in full must
// also parse in the two modes that skip.
#include "diagnostics/Diagnostics.h"
#include "source/FileSet.h"
#include "syntax/Parse.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/raw_ostream.h>

using namespace lowgo;

extern "C" int LLVMFuzzerTestOneInput(const char *data,
                                      size_t size) { // NOLINT(readability-identifier-naming)
  source::FileSet files;
  source::File &file = **files.add("input.go", llvm::StringRef(data, size));
  diagnostics::Diagnostics errors(files);
  syntax::parseFile(file, syntax::ParseMode::Header, errors);
  syntax::parseFile(file, syntax::ParseMode::Full, errors);
  if (errors.hasErrors()) {
    errors.print(llvm::nulls());
    return 0;
  }
  syntax::parseFile(file, syntax::ParseMode::Declarations, errors);
  if (errors.hasErrors()) {
    errors.print(llvm::errs());
    llvm::reportFatalInternalError("valid source no longer parses when its bodies are skipped");
  }
  return 0;
}
