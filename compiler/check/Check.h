// The type checker. It resolves names, checks a package against the language specification and gc's limits,
// and writes what it learns onto the syntax tree (the members marked "Checked:").
//
// There is no export data. A package that is known to be valid is imported by parsing it with
// ParseMode::Declarations and checking that; single bodies follow on demand, through ensureBodyChecked.
#pragma once

#include "types/Context.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace lowgo::diagnostics {
class Diagnostics;
} // namespace lowgo::diagnostics

namespace lowgo::check {

/// N of the newest language version, go1.N.
constexpr unsigned latestLanguageVersion = 26;

struct Options {
  unsigned languageVersion = latestLanguageVersion; ///< From the module's `go` line.
  bool allowsBodyless = false; ///< Whether functions may lack a body without a //go:linkname.
  bool isStandard = false;     ///< Whether the package may use the directives reserved for the library.
};

/// Returns the checked package for an import, or null if the failure has been reported.
/// It is not asked for "unsafe".
using Importer = llvm::function_ref<const types::Package *(const syntax::ImportDecl &)>;

/// Checks the files, which were all parsed in the same mode, as the package `path` ("main" for a command).
/// If any has syntax errors, as in gc nothing more is checked. The context owns the result.
const types::Package &checkPackage(types::Context &context, llvm::StringRef path,
                                   std::vector<std::unique_ptr<syntax::File>> files, Importer importer,
                                   const Options &options, diagnostics::Diagnostics &diagnostics);

/// Parses and checks the body of `function` if that was skipped, and makes its parameters' variables.
/// Thread-safe. Call it before reading `function.decl->function` of another package's function.
void ensureBodyChecked(const types::Func &function);

/// As syntax::dumpTree, with each expression's type, constant value and object.
bool dumpTypedTree(llvm::raw_ostream &out, const types::Package &package, llvm::StringRef function = {});

} // namespace lowgo::check
