// Reading type descriptors, and the helpers on values that services/ shares.
#pragma once

#include "abi/Descriptors.h"
#include "platform/Base.h"

#include <array>
#include <span>
#include <string_view>

namespace lowgo::values {

/// The address that a name, type or text offset stands for. Null for 0 and -1.
const void *resolveOffset(abi::Offset offset);
/// A negative offset for something that reflect made, the same each time. It keeps the memory alive.
abi::Offset registerOffset(const void *pointer);

/// A varint length, and that much text.
std::string_view readCounted(const Byte *bytes);
inline const Byte *nameAt(abi::Offset offset) { return static_cast<const Byte *>(resolveOffset(offset)); }
/// The text of an encoded name, which may be null.
std::string_view nameText(const Byte *name);
std::string_view typeString(const abi::Type *type);
/// Empty for a predeclared type, and for most without a name.
std::string_view packagePathOf(const abi::Type *type);

/// Null if the type has neither a name nor methods.
const abi::Uncommon *uncommonOf(const abi::Type *type);

/// The name of the first method of `interface` that `type` lacks, or empty.
std::string_view missingMethod(const abi::InterfaceType *interface, const abi::Type *type);

/// Each number below 256, to point at.
extern const std::array<Word, 256> smallWords;

} // namespace lowgo::values
