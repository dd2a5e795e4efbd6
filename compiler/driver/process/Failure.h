// How an error reaches the user once.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace lowgo::driver {

/// An error whose details have been printed already.
inline llvm::Error alreadyReported() { return llvm::createStringError(""); }

/// Prints the error as `lowgo: message`, unless it has been reported.
inline void report(llvm::Error error) {
  if (const std::string message = llvm::toString(std::move(error)); !message.empty())
    llvm::errs() << "lowgo: " << message << "\n";
}

} // namespace lowgo::driver
