#include "codegen/Secrets.h"

#include "types/Object.h"

namespace lowgo::codegen {

namespace {

bool importsSubtle(const types::Package &package) {
  return llvm::any_of(package.files, [](const auto &file) {
    return llvm::any_of(file->imports,
                        [](const syntax::ImportDecl *import) { return import->path == "crypto/subtle"; });
  });
}

} // namespace

bool Secrets::areHandledIn(const types::Package &package) {
  const auto [entry, isNew] = known.try_emplace(&package);
  if (isNew)
    entry->second = llvm::StringRef(package.path).contains("crypto") || importsSubtle(package);
  return entry->second;
}

} // namespace lowgo::codegen
