// Lowering: from a checked package to IR, with the order of evaluation fixed, closures made explicit, generic
// functions specialised and small functions inlined.
#pragma once

#include "ir/Module.h"

#include <functional>

namespace lowgo::syntax {
struct VarDecl;
} // namespace lowgo::syntax

namespace lowgo::lower {

/// A file or folder that a //go:embed directive names.
struct EmbeddedFile {
  std::string name; ///< With slashes, from the package's folder. A folder's ends in one.
  std::string contents;
};

struct Inputs {
  /// The summaries of any package that this one imports, however indirectly. May give null.
  std::function<const ir::Summaries *(const types::Package &)> summariesOf;
  /// The files that the patterns of a variable match, in any order. Lowering adds their folders.
  std::function<std::vector<EmbeddedFile>(const syntax::VarDecl &)> embeddedFiles;
  bool inlines = true;
};

/// Fills `module` from its package, which was checked with all its bodies and without errors.
/// The function `PATH..init`, with PATH as in ir::symbolPrefix, initialises the package.
void lowerPackage(ir::Module &module, const Inputs &inputs);

} // namespace lowgo::lower
