// Lets the link step drop methods that only a type descriptor mentions and nothing can call.
//
// A declared type's descriptor points at each method through a weak alias. The linker is told to give the
// aliases of unusable methods the value zero, which leaves their code unreferenced. A method is usable
// through an interface if some package calls one of that name and signature, and through reflect if it is
// exported and some package asks reflect for methods. Itabs that the compiler makes point at their methods
// directly.
#pragma once

#include "types/Type.h"

#include <set>
#include <string>
#include <vector>

namespace lowgo::ir {

/// What one package defines and calls.
struct MethodUse {
  struct Alias {
    std::uint64_t name;   ///< See aliasSymbol.
    std::uint64_t method; ///< See methodKey. Zero for the entry that only reflect uses.
    bool isExported;
  };

  bool reflectsMethods = false;
  std::set<std::uint64_t> called;
  std::vector<Alias> aliases;
};

std::uint64_t methodKey(llvm::StringRef name, const types::Type *signature);
std::string aliasSymbol(std::uint64_t name);
/// The symbols that the link of a program of these packages may define as zero.
std::vector<std::string> unusableAliases(llvm::ArrayRef<const MethodUse *> packages);

} // namespace lowgo::ir
