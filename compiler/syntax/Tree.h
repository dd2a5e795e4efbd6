// Declarations and files: the top of the syntax tree. Including this gives every node.
#pragma once

#include "source/Arena.h"
#include "syntax/Stmt.h"

#include <vector>

namespace lowgo::source {
class File;
} // namespace lowgo::source

namespace lowgo::syntax {

struct File;

/// A `//go:` directive that applies to the function after it.
enum class Pragma : uint8_t {
  NoInline,
  NoSplit,
  NoEscape,
  NoRace,
  NoCheckPtr,
  NoInterface,
  UintptrEscapes,
  UintptrKeepAlive,
  CgoUnsafeArgs,
  RegisterParams,
  Inline,      ///< lowgo's own, for the library: LLVM always inlines the function within its package.
  Wrapper,     ///< lowgo's own, for the library: recover and tracebacks look through the function.
  RuntimeOnly, ///< One of those that steer gc's own runtime, such as systemstack and nowritebarrier.
};

struct PragmaSet {
  uint16_t bits = 0;

  [[nodiscard]] bool has(Pragma pragma) const { return (bits >> static_cast<unsigned>(pragma) & 1U) != 0; }
  void add(Pragma pragma) { bits |= 1U << static_cast<unsigned>(pragma); }
};

/// A `//go:verb arguments` comment.
struct Directive {
  Pos pos;
  llvm::StringRef verb;
  llvm::StringRef arguments;
};

/// One pattern of a //go:embed directive, unquoted.
struct EmbedPattern {
  Pos pos;
  llvm::StringRef pattern;
};

struct ImportDecl : NodeOf<NodeKind::ImportDecl, Decl> {
  Name *name = nullptr; ///< Null, a name, `_` or `.`.
  llvm::StringRef path; ///< Unquoted; empty after a syntax error.
  Pos pathPos;
};

struct ConstDecl : NodeOf<NodeKind::ConstDecl, Decl> {
  List<Name> names;
  Expr *typeExpr = nullptr;
  List<Expr> values;
  bool repeats = false; ///< The type and values are those of an earlier line in the group.
  unsigned iota = 0;
};

struct VarDecl : NodeOf<NodeKind::VarDecl, Decl> {
  List<Name> names; ///< Each has a Var as its object, even if blank.
  Expr *typeExpr = nullptr;
  List<Expr> values;
  llvm::ArrayRef<EmbedPattern> embeds;
};

struct TypeDecl : NodeOf<NodeKind::TypeDecl, Decl> {
  Name *name = nullptr;
  List<Field> typeParams;
  bool isAlias = false;
  Expr *typeExpr = nullptr;
};

struct FuncDecl : NodeOf<NodeKind::FuncDecl, Decl> {
  Field *receiver = nullptr;
  Name *name = nullptr;
  List<Field> typeParams;
  Function function;
  PragmaSet pragmas;
  Pos keywordPos; ///< The `func`.
};

struct File {
  source::File *source = nullptr;
  Name *packageName = nullptr;     ///< Null if the package clause is missing.
  llvm::StringRef buildConstraint; ///< What follows `//go:build`, or empty.
  std::vector<ImportDecl *> imports;
  std::vector<Decl *> decls;             ///< All but the imports.
  std::vector<Directive> directives;     ///< Those for the whole file: linkname, debug, cgo_*.
  std::vector<Directive> funcDirectives; ///< Those behind every FuncDecl's pragmas.
  std::vector<Pos> localTypes;           ///< The types, not aliases, that are declared in parsed functions.
  bool hasSyntaxErrors = false;
  bool bodiesSkipped = false;
  /// Set by the loader. A package-level declaration or method in an overlay file replaces the one of the
  /// same name in the package's other files.
  bool isOverlay = false;
  /// Checked: N of the language version go1.N, from the package's and the //go:build line.
  unsigned languageVersion = 0;
  source::Arena arena;
};

} // namespace lowgo::syntax
