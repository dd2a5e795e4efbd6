// A step of lowgo's own build: lowgo-finish-runtime RUNTIME.bc RUNTIME.o FAST-PATHS.bc ordinary|seeded
#include "backend/Backend.h"
#include "backend/FastPaths.h"
#include "backend/Ordering.h"
#include "backend/StackReserve.h"

#include "backend/SeededPoints.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace lowgo;

int main(int count, char **arguments) {
  llvm::ExitOnError check("lowgo-finish-runtime: ");
  if (count != 5)
    check(llvm::createStringError("expected RUNTIME.bc RUNTIME.o FAST-PATHS.bc ordinary|seeded"));
  backend::initialize();
  llvm::LLVMContext context;
  auto bitcode = check(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(arguments[1])));
  auto runtime = check(llvm::parseBitcodeFile(*bitcode, context));

  backend::bindPolicy(*runtime, llvm::StringRef(arguments[4]) == "seeded");
  llvm::for_each(runtime->getFunctionDefs(), backend::forgetSummaryIfSynchronizing);
  auto fastPaths = backend::extractFastPaths(*runtime);
  backend::Backend backend({.forDebugger = true, .verifies = true});
  backend.optimizeRuntime(*runtime);
  backend::StackReserve reserve(*runtime);
  backend::FrameSizes frameSizes;
  std::string object = backend.emit(*runtime, backend::Format::Object, &frameSizes);
  check(reserve.check(frameSizes));

  check(llvm::writeToOutput(arguments[2], [&](llvm::raw_ostream &out) {
    out << object;
    return llvm::Error::success();
  }));
  check(llvm::writeToOutput(arguments[3], [&](llvm::raw_ostream &out) {
    llvm::WriteBitcodeToFile(*fastPaths, out);
    return llvm::Error::success();
  }));
}
