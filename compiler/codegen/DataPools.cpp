#include "codegen/DataPools.h"

#include "abi/Values.h"

#include <llvm/IR/IRBuilder.h>

namespace lowgo::codegen {

namespace {

constexpr unsigned maxObjectsOnTheirOwn = 10'000;
/// A larger one may be all zeros, which take no room in the file if they have a section to themselves.
constexpr std::uint64_t maxPooledBytes = 1024;

} // namespace

void defineData(llvm::GlobalVariable &global, DataWriter &data, Storage storage) {
  global.replaceInitializer(data.finish());
  global.setConstant(storage == Storage::ReadOnly);
  if (storage == Storage::Pointers) {
    const char *prefix = global.getInitializer()->isNullValue() ? abi::rootZeroSection : abi::rootDataSection;
    global.setSection((prefix + ("." + global.getName())).str());
  }
}

llvm::Constant *DataPools::tryToAdd(Storage storage, std::uint64_t size, std::uint64_t alignment,
                                    std::function<void(DataWriter &)> write) {
  if (size > maxPooledBytes || ++smallObjects <= maxObjectsOnTheirOwn)
    return nullptr;
  Pool &pool = poolFor(storage);
  const std::uint64_t offset = llvm::alignTo(pool.size, alignment);
  pool.size = offset + size;
  pending.emplace_back([&pool, offset, write = std::move(write)] { write(pool.data.skipTo(offset)); });
  llvm::IRBuilder<> folder(module.getContext());
  return llvm::cast<llvm::Constant>(folder.CreatePtrAdd(pool.global, folder.getInt64(offset)));
}

DataPools::Pool &DataPools::poolFor(Storage storage) {
  auto [entry, isNew] = pools.try_emplace(storage, nullptr, DataWriter(module.getContext()));
  Pool &pool = entry->second;
  if (isNew) {
    pool.global =
        new llvm::GlobalVariable(module, llvm::Type::getInt8Ty(module.getContext()), /*isConstant=*/false,
                                 llvm::GlobalValue::PrivateLinkage, nullptr, "pool");
    pool.global->setAlignment(llvm::Align(sizeof(void *)));
  }
  return pool;
}

void DataPools::finish() {
  for (auto &[storage, pool] : pools)
    defineData(*pool.global, pool.data, storage);
}

} // namespace lowgo::codegen
