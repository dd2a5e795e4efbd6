// Prints one function's expressions as Go, and gives its variables and labels distinct names.
#pragma once

#include "ir/Folding.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/raw_ostream.h>

namespace lowgo::ir {

class ExprPrinter {
public:
  ExprPrinter(llvm::raw_ostream &out, const Module &module, const Function &function);

  /// In parentheses if it binds less tightly than `precedence`, counted as in Go.
  void print(const Expr &expr, int precedence = 0);
  void printNegated(const Expr &condition, int precedence = 0);
  /// Whether the statement needs no line: what it declares is printed where it is used, or it changes
  /// nothing.
  [[nodiscard]] bool isFolded(const Stmt &statement) const;
  void printList(llvm::ArrayRef<Expr *> exprs);
  llvm::StringRef nameOf(const void *entity, llvm::StringRef name);
  [[nodiscard]] std::string spell(const Type *type) const;

private:
  [[nodiscard]] const Expr &resolve(const Expr &expr) const;
  void printOperator(const Expr &expr, Op op, int precedence);
  void printVariable(const Variable &variable);
  void printUnparenthesized(const Expr &expr);
  void printZero(const Type *type);
  void printElement(const Expr &element);
  void printIndirectCall(const Expr &call);
  void printConversion(const Expr &conversion);
  void printInteger(const Expr &expr);
  void printOperand(const Expr &expr);
  void printCall(const llvm::Twine &callee, llvm::ArrayRef<Expr *> arguments);
  void printField(const Expr &expr);
  void printBrackets(const Expr &expr);
  void printComposite(const Expr &expr);

  llvm::raw_ostream &out;
  const Module &module;
  FoldedValues folded;
  llvm::DenseMap<const void *, llvm::StringRef> names;
  llvm::StringMap<unsigned> uses;
  llvm::StringSet<> taken;
};

} // namespace lowgo::ir
