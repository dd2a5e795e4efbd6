#include "backend/StackReserve.h"

#include "abi/Stack.h"
#include "backend/Target.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace lowgo::backend {
namespace {

constexpr llvm::StringLiteral goCallable[] = {
#define LOWGO_ENTRY(name, Type, effect) ("lowgo_" #name),
#define LOWGO_GO_ENTRY(name, Type, effect)
#include "abi/Entries.def"
};

bool isUnchecked(const llvm::Function *function) {
  return function && !function->isDeclaration() && !function->hasFnAttribute(checkedAttribute);
}

} // namespace

StackReserve::StackReserve(const llvm::Module &runtime) {
  for (const llvm::Function &function : runtime) {
    std::vector<std::string> &list = isUnchecked(&function) ? callees[function.getName()] : entries;
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      if (const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
          call && isUnchecked(call->getCalledFunction()))
        list.push_back(call->getCalledFunction()->getName().str());
    if (isUnchecked(&function) && llvm::is_contained(goCallable, function.getName()))
      entries.push_back(function.getName().str());
  }
  llvm::sort(entries);
  entries.erase(llvm::unique(entries), entries.end());
}

std::uint64_t StackReserve::depthOf(llvm::StringRef function, const FrameSizes &frameSizes,
                                    FrameSizes &depths) const {
  // A recursive call finds this first figure, and so fails the check.
  if (auto [known, isNew] = depths.try_emplace(function, abi::uncheckedCallBytes); !isNew)
    return known->second;
  std::uint64_t deepest = 0;
  for (const std::string &callee : callees.at(function))
    deepest = std::max(deepest, depthOf(callee, frameSizes, depths));
  return depths[function] = frameSizes.lookup(function) + deepest;
}

llvm::Error StackReserve::check(const FrameSizes &frameSizes) const {
  FrameSizes depths;
  llvm::Error faults = llvm::Error::success();
  for (const std::string &entry : entries)
    if (std::uint64_t depth = depthOf(entry, frameSizes, depths); depth > abi::uncheckedCallBytes)
      faults = llvm::joinErrors(std::move(faults),
                                llvm::createStringError(entry + " has no stack check but needs " +
                                                        llvm::Twine(depth) +
                                                        " bytes, more than abi::uncheckedCallBytes"));
  return faults;
}

} // namespace lowgo::backend
