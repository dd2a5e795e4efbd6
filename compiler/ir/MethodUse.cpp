#include "ir/MethodUse.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace lowgo::ir {

std::uint64_t methodKey(llvm::StringRef name, const types::Type *signature) {
  return llvm::xxh3_64bits(name.str() + " " + types::linkName(signature));
}

std::string aliasSymbol(std::uint64_t name) { return "method:" + llvm::utohexstr(name); }

std::vector<std::string> unusableAliases(llvm::ArrayRef<const MethodUse *> packages) {
  llvm::DenseSet<std::uint64_t> called;
  bool reflectsMethods = false;
  for (const MethodUse *package : packages) {
    called.insert_range(package->called);
    reflectsMethods |= package->reflectsMethods;
  }
  std::vector<std::string> unusable;
  for (const MethodUse *package : packages)
    for (const MethodUse::Alias &alias : package->aliases)
      if (!called.contains(alias.method) && !(alias.isExported && reflectsMethods))
        unusable.push_back(aliasSymbol(alias.name));
  return unusable;
}

} // namespace lowgo::ir
