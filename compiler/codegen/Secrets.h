// Which code is taken to be written for constant time, which backend/ConstantTime.h then preserves.
//
// Go has no way to say so, and gc never turns arithmetic into a branch. lowgo goes by the package: one that
// has "crypto" in its path, or one that imports crypto/subtle.
#pragma once

#include "llvm/ADT/DenseMap.h"

namespace lowgo::types {
struct Package;
} // namespace lowgo::types

namespace lowgo::codegen {

class Secrets {
public:
  bool areHandledIn(const types::Package &package);

private:
  llvm::DenseMap<const types::Package *, bool> known;
};

} // namespace lowgo::codegen
