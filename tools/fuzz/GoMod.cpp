// Fuzzes the reader of go.mod and go.work. Any text must give a result or an error.
#include "packages/ModFile.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data,
                                      size_t size) { // NOLINT(readability-identifier-naming)
  llvm::consumeError(lowgo::packages::ModFile::parse({data, size}, "/module/go.mod").takeError());
  return 0;
}
