// The LLVM module's symbols. Each is declared when first used and defined afterwards, so shared and private
// ones that nothing uses cost nothing.
#pragma once

#include "codegen/Codegen.h"
#include "codegen/DataPools.h"
#include "codegen/DebugInfo.h"
#include "codegen/Secrets.h"
#include "codegen/Shapes.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

namespace lowgo::codegen {

/// A function's address, and how to call it.
struct Callee {
  llvm::Value *code;
  const Convention &convention;
};

class ModuleEmitter {
public:
  ModuleEmitter(const ir::Module &source, llvm::Module &module, const Options &options);

  const ir::Module &source;
  llvm::Module &module;
  llvm::LLVMContext &context;
  Shapes shapes;
  DebugInfo debugInfo;
  Secrets secrets;

  void emitAll();

  const Convention &conventionOf(const ir::Function &function);
  llvm::Function *functionFor(const ir::Function &function);
  Callee entryFor(const ir::RuntimeEntry &entry);
  llvm::Constant *addressOf(const ir::Variable &global);
  /// A global of `size` bytes that `fill` writes later, or a declaration if another package defines it.
  llvm::GlobalVariable *globalNamed(llvm::StringRef symbol, ir::Linkage linkage, std::uint64_t size,
                                    std::function<void(llvm::GlobalVariable &)> fill);

  // Constants.cpp
  /// The value of a constant leaf or static address that is one pointer.
  llvm::Constant *pointerConstant(const ir::Expr &expr);
  llvm::Constant *staticClosure(const ir::Function *function);
  llvm::Constant *stringData(llvm::StringRef text);
  llvm::Constant *readOnly(DataWriter &data, llvm::StringRef name, std::uint64_t alignment = sizeof(void *));
  /// Appends static data, or zeros if `value` is null.
  void write(DataWriter &data, const ir::Expr *value, const ir::Type *type);

  // Descriptors.cpp
  llvm::Constant *descriptorOf(const ir::Type *type);
  llvm::Constant *itabOf(const ir::ItabKey &key);
  /// A name as internal/abi encodes it.
  llvm::Constant *encodedName(llvm::StringRef name, std::uint8_t flags = 0, llvm::StringRef tag = {},
                              const types::Package *package = nullptr);

private:
  void setLinkage(llvm::GlobalObject &object, ir::Linkage linkage);
  llvm::Constant *tryToPool(const ir::Variable &variable);
  void defineGlobal(llvm::GlobalVariable &global, const ir::Variable &variable);

  const llvm::StringSet<> &kept;
  llvm::StringSet<> addressedFunctions;
  // A linkname can give one symbol several declarations.
  llvm::StringMap<const ir::Function *> functionDefinitions;
  llvm::StringMap<const ir::Variable *> globalDefinitions;
  llvm::DenseMap<const void *, llvm::Constant *> symbols; ///< By function, variable or type.
  llvm::DenseMap<const ir::Function *, llvm::Constant *> staticClosures;
  llvm::StringMap<llvm::Constant *> strings;
  llvm::StringMap<llvm::Constant *> names;
  std::deque<std::function<void()>> pending;
  DataPools pools{module, pending};
};

} // namespace lowgo::codegen
