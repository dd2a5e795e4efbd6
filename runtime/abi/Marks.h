// What codegen notes on LLVM's IR for the backend.
#pragma once

namespace lowgo::abi {

/// The metadata on a variable's slot that lets the collector pass over it.
constexpr const char *noAddressesMark = "lowgo.noaddresses";

/// The attribute of a function whose running time must not come to depend on the values that it computes
/// with.
constexpr const char *secretsMark = "lowgo.secrets";

} // namespace lowgo::abi
