// A symbol and its section cost LLVM and the linker about 3 KB each, but let the linker drop what nothing
// uses. So a package's first nameless objects get their own, and those of a huge generated table share a few
// pools.
#pragma once

#include "codegen/DataWriter.h"

#include <llvm/IR/Module.h>

#include <deque>
#include <map>

namespace lowgo::codegen {

/// What decides an object's section.
enum class Storage : std::uint8_t { ReadOnly, Numbers, Pointers };

/// Gives `global` its contents and its section.
void defineData(llvm::GlobalVariable &global, DataWriter &data, Storage storage);

class DataPools {
public:
  /// Writing an object can ask for others, so it waits its turn in `pending`.
  DataPools(llvm::Module &module, std::deque<std::function<void()>> &pending)
      : module(module), pending(pending) {}

  /// The object's address, or null if it should have its own symbol.
  llvm::Constant *tryToAdd(Storage storage, std::uint64_t size, std::uint64_t alignment,
                           std::function<void(DataWriter &)> write);
  /// Once nothing is pending.
  void finish();

private:
  struct Pool {
    llvm::GlobalVariable *global;
    DataWriter data;
    std::uint64_t size = 0;
  };

  Pool &poolFor(Storage storage);

  llvm::Module &module;
  std::deque<std::function<void()>> &pending;
  std::map<Storage, Pool> pools;
  unsigned smallObjects = 0;
};

} // namespace lowgo::codegen
