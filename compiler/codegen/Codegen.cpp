#include "codegen/Codegen.h"

#include "codegen/ModuleEmitter.h"
#include "types/Object.h"

#include <llvm/TargetParser/Triple.h>

namespace lowgo::codegen {

std::unique_ptr<llvm::Module> generateModule(const ir::Module &module, llvm::LLVMContext &context,
                                             const Options &options) {
  auto result = std::make_unique<llvm::Module>(module.package.path, context);
  const llvm::Triple triple("x86_64-unknown-linux-gnu");
  result->setTargetTriple(triple);
  result->setDataLayout(triple.computeDataLayout());
  ModuleEmitter(module, *result, options).emitAll();
  return result;
}

} // namespace lowgo::codegen
