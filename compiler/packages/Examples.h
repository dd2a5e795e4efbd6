// Reads what an example function says it prints.
#pragma once

#include "source/FileSet.h"
#include "syntax/Tree.h"

#include <optional>

namespace lowgo::packages {

struct ExampleOutput {
  std::string text;
  bool isUnordered;
};

/// From the last comment in the body, if it starts with `Output:` or `Unordered output:`.
/// An example without one is compiled and not run.
std::optional<ExampleOutput> expectedOutput(const source::File &file, const syntax::FuncDecl &example);

} // namespace lowgo::packages
