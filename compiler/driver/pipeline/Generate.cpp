#include "driver/pipeline/Generate.h"

#include "backend/Backend.h"
#include "codegen/Codegen.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Process.h"

namespace lowgo::driver {
namespace {

std::unique_ptr<llvm::Module> translate(const ir::Module &module, llvm::LLVMContext &context,
                                        const codegen::Options &options) {
  auto code = codegen::generateModule(module, context, options);
  if (llvm::verifyModule(*code, &llvm::errs())) {
    const auto broken =
        llvm::find_if(*code, [](const llvm::Function &function) { return llvm::verifyFunction(function); });
    llvm::reportFatalInternalError("malformed code for " +
                                   (broken != code->end() ? broken->getName() : code->getName()));
  }
  return code;
}

backend::Seeding seedingOf(const Request &request, bool isStandard) {
  if (!request.checks.isSeeded())
    return backend::Seeding::None;
  return isStandard ? backend::Seeding::Library : backend::Seeding::Program;
}

} // namespace

unsigned forcedPieceSize(bool isStandard) {
  unsigned size = 0;
  llvm::to_integer(llvm::sys::Process::GetEnv("LOWGO_PIECESTRESS").value_or(""), size);
  return isStandard ? 0 : size;
}

std::string generateObject(const Session &session, const RecordedPaths &paths, const ir::Module &module,
                           bool isStandard) {
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  auto code = translate(module, context,
                        {.writesDwarf = session.request.writesDwarf,
                         .recordedName = [&](llvm::StringRef file) { return paths.nameOf(file); }});
  backend::Backend backend({session.request.level, session.request.cpu, session.request.writesDwarf,
                            seedingOf(session.request, isStandard), forcedPieceSize(isStandard)});
  backend.optimize(*code, *session.fastPaths);
  return backend.emit(*code, backend::Format::Object);
}

} // namespace lowgo::driver
