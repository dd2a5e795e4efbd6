// One package's functions and data, and the owner of their nodes.
#pragma once

#include "ir/Nodes.h"
#include "ir/Summaries.h"
#include "types/Context.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>

#include <deque>
#include <map>

namespace lowgo::source {
class FileSet;
} // namespace lowgo::source

namespace lowgo::ir {

struct Journal;

struct Function {
  llvm::StringRef symbol;
  llvm::StringRef name; ///< As tracebacks show it.
  const types::Package *package = nullptr;
  source::Pos pos;
  source::Pos end;
  const types::Signature *signature = nullptr; ///< The receiver is its first parameter.
  Linkage linkage = Linkage::Imported;         ///< An imported function has a body only to be inlined.

  bool hasBody = false;
  bool isWrapper = false; ///< Tracebacks and recover see through it.
  bool noInline = false;
  bool alwaysInline = false;
  bool usesContext = false;
  bool returnsTwice = false;
  bool skipsNilChecks = false;
  bool keepsUintptrs = false; ///< A pointer converted in an argument must live through the call.
  bool leaksUintptrs = false; ///< It may also be used after the call.
  source::Pos exitCall;       ///< A call of os.Exit, if it has one.
  source::Pos rangeFuncDefer; ///< A defer in one of its range-over-func bodies, if it has one.
  /// For a range-over-func body, the function that it is written in.
  const Function *rangeFuncOwner = nullptr;
  FunctionSummary summary;

  std::vector<Variable *> parameters;
  std::vector<Variable *> results;
  std::vector<Variable *> captures;
  Block body;
  Block pad; ///< Where a panic in any call leads, if it is not empty. It never leads back to the body.

  /// Whether this module generates its code.
  [[nodiscard]] bool isDefinedHere() const { return hasBody && linkage != Linkage::Imported; }
  [[nodiscard]] bool isWrittenInCpp() const { return !hasBody && symbol.starts_with("lowgo_"); }
};

/// The code that a type's descriptor points to.
struct TypeCode {
  struct Entry {
    Function *function;
    std::uint64_t alias = 0; ///< If it is reached through one: see MethodUse.h.
  };
  struct Method {
    llvm::StringRef name;
    const types::Package *package; ///< Null if the name is exported.
    const Type *signature;
    Entry viaInterface;
    Entry direct;
  };

  std::vector<Method> methods;
  /// Whether it leads to the pointer type, whose methods reflect could not make up.
  bool linksPointer = false;
  Function *equal = nullptr;
  Function *hashKey = nullptr; ///< For a map type.
};

class Module {
public:
  Module(types::Context &types, const types::Package &package, const source::FileSet &files, bool optimize)
      : types(types), package(package), files(files), optimize(optimize) {}

  types::Context &types;
  const types::Package &package;
  const source::FileSet &files;
  const bool optimize;

  std::deque<Function> functions;
  std::vector<Variable *> globals;
  /// Every type whose descriptor this package may have to define.
  llvm::MapVector<const Type *, TypeCode> typeCode;
  /// The methods of every itab that it may have to define.
  std::map<ItabKey, std::vector<Function *>> itabs;
  /// By interface type and method number: the functions that a call probably reaches.
  llvm::DenseMap<std::pair<const Type *, unsigned>, llvm::SmallVector<Function *, 2>> likelyCallees;
  llvm::StringMap<Function *> typeFunctions; ///< Those for equality and hashing, by symbol.
  /// Null unless the module is being inspected rather than compiled.
  std::shared_ptr<Journal> journal;
  /// The packages whose selects and defers count what they do, for --stats.
  llvm::SmallPtrSet<const types::Package *, 1> countedPackages;
  /// Names under which the runtime's structs are printed.
  llvm::DenseMap<const Type *, llvm::StringRef> typeNames;
  Summaries summaries; ///< Complete after escape analysis.

  Expr *newExpr() { return new (exprs.Allocate()) Expr; }
  Stmt *newStmt() { return new (stmts.Allocate()) Stmt; }
  Label *newLabel(llvm::StringRef name) { return new (arena) Label{name}; }
  const InlinedCall *newInlinedCall(const Function &callee, Position call) {
    return new (arena) InlinedCall{&callee, call};
  }
  Variable *newVariable(llvm::StringRef name, const Type *type, Variable::Role role, source::Pos pos = {});
  Variable *newGlobal(const llvm::Twine &symbol, const Type *type, Linkage linkage);
  /// A private global without a name of its own.
  Variable *newData(const Type *type, Expr *initial, bool isReadOnly);
  Function &newFunction(const llvm::Twine &symbol, const types::Signature *signature, Linkage linkage);
  /// Gives `function` a body, and variables for its signature.
  void defineAnonymously(Function &function);
  llvm::StringRef save(const llvm::Twine &text) { return llvm::StringSaver(arena).save(text); }

  /// Whether only the package that declares `type`, or the type it points to, defines its descriptor.
  static const types::Package *homeOf(const Type *type);

private:
  llvm::BumpPtrAllocator arena;
  llvm::SpecificBumpPtrAllocator<Expr> exprs;
  llvm::SpecificBumpPtrAllocator<Stmt> stmts;
};

/// The import path as it begins a symbol: as in gc, dots after the last slash are escaped.
std::string symbolPrefix(llvm::StringRef path);

} // namespace lowgo::ir
