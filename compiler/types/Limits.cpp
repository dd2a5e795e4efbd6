#include "types/Limits.h"

#include "diagnostics/Diagnostics.h"
#include "source/FileSet.h"

namespace lowgo::types {
namespace {

using diagnostics::Error;

constexpr Error<llvm::StringRef, unsigned> tooManyInstances{"too-many-instances",
                                                            "{0} has more than the limit of {1} instances"};
constexpr Error<llvm::StringRef, unsigned> typeArgumentTooLong{
    "type-argument-too-long", "a type argument of {0}, written out, has more than the limit of {1} parts"};

[[noreturn]] void refuse(const Object &generic, const Error<llvm::StringRef, unsigned> &error,
                         unsigned limit) {
  const auto holdsIt = [&](const auto &file) { return file->source->contains(generic.pos); };
  diagnostics::exitWithError(*(*llvm::find_if(generic.package->files, holdsIt))->source, generic.pos,
                             diagnostics::fillIn(error.format, {generic.name.str(), std::to_string(limit)}));
}

} // namespace

void admitInstance(const Object &generic, TypeList typeArgs, unsigned count) {
  if (count > maxInstances)
    refuse(generic, tooManyInstances, maxInstances);
  if (llvm::any_of(typeArgs, [](const Type *type) { return type->partCount() > maxParts; }))
    refuse(generic, typeArgumentTooLong, maxParts);
}

} // namespace lowgo::types
