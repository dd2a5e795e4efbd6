// Source text to syntax trees.
#pragma once

#include "syntax/Tree.h"

#include <memory>

namespace lowgo::diagnostics {
class Diagnostics;
} // namespace lowgo::diagnostics

namespace lowgo::syntax {

/// How deeply expressions, types and blocks may nest. Chains such as a+b+c and else-if do not count.
constexpr unsigned maxNesting = 10000;
/// How long such a chain may be. Every pass recurses along it.
constexpr unsigned maxChain = 250000;

enum class ParseMode : uint8_t {
  Header, ///< Stops after the imports.
  /// For source that is known to be valid: skips function bodies, and the elements of composite literals
  /// that do not decide a type.
  Declarations,
  Full,
};

/// Never returns null. A source file may be parsed more than once, but not by two threads at a time.
std::unique_ptr<File> parseFile(source::File &source, ParseMode mode, diagnostics::Diagnostics &diagnostics);

/// Whether the identifier `name` stands anywhere in the file, outside comments and strings.
bool mentionsName(source::File &source, llvm::StringRef name);

/// Parses a body that ParseMode::Declarations skipped, into the file's arena.
void parseSkippedBody(File &file, Function &function, diagnostics::Diagnostics &diagnostics);

} // namespace lowgo::syntax
