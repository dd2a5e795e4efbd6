// The syntax tree as an indented outline, one node on each line.
#include "source/FileSet.h"
#include "syntax/Print.h"
#include "syntax/Walk.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/raw_ostream.h>

#include <array>

namespace lowgo::syntax {
namespace {

/// Deeper lines are indented no further, which keeps the outline of a long chain linear in size.
constexpr unsigned deepestIndent = 100;

llvm::StringRef nameOf(NodeKind kind) {
  // clang-format off
  static constexpr auto names = std::to_array<llvm::StringRef>({
      "BadExpr", "Name", "BasicLit", "CompositeLit", "KeyValue", "FuncLit", "ParenExpr", "SelectorExpr",
      "IndexExpr", "SliceExpr", "AssertExpr", "UnaryExpr", "BinaryExpr", "CallExpr",
      "ArrayType", "SliceType", "DotsType", "StructType", "InterfaceType", "FuncType", "MapType", "ChanType",
      "EmptyStmt", "DeclStmt", "LabeledStmt", "BlockStmt", "ExprStmt", "SendStmt", "IncDecStmt", "AssignStmt",
      "GoStmt", "DeferStmt", "ReturnStmt", "BranchStmt", "IfStmt", "ForStmt", "RangeStmt", "SwitchStmt",
      "TypeSwitchStmt", "SelectStmt",
      "ImportDecl", "ConstDecl", "VarDecl", "TypeDecl", "FuncDecl",
      "Field", "CaseClause", "CommClause",
  });
  // clang-format on
  static_assert(names.size() == static_cast<size_t>(NodeKind::CommClause) + 1);
  return names[static_cast<size_t>(kind)];
}

/// What a node holds besides its children.
llvm::StringRef detailOf(const Node &node) {
  return llvm::TypeSwitch<const Node *, llvm::StringRef>(&node)
      .Case([](const Name *n) { return n->text; })
      .Case([](const BasicLit *n) { return n->text.split('\n').first; })
      .Case<UnaryExpr, BinaryExpr, AssignStmt, IncDecStmt>([](const auto *n) { return spelling(n->op); })
      .Case([](const BranchStmt *n) { return spelling(n->keyword); })
      .Case([](const ImportDecl *n) { return n->path; })
      .Case([](const CallExpr *n) { return n->hasDots ? "..." : ""; })
      .Case([](const RangeStmt *n) { return n->defines ? ":=" : ""; })
      .Case([](const TypeDecl *n) { return n->isAlias ? "=" : ""; })
      .Case([](const CaseClause *n) { return n->values.empty() ? "default" : ""; })
      .Case([](const CommClause *n) { return n->comm == nullptr ? "default" : ""; })
      .Case([](const ChanType *n) {
        return std::array{"", "<-chan", "chan<-", ""}[static_cast<size_t>(n->direction)];
      })
      .Default(llvm::StringRef());
}

/// Whether `name` is the function's own, or `T.m` or `(*T).m` for a method.
bool isCalled(const FuncDecl &decl, llvm::StringRef name) {
  if (name == decl.name->text)
    return true;
  if (decl.receiver == nullptr || !name.consume_back(decl.name->text) || !name.consume_back("."))
    return false;
  const std::string receiver = toText(*decl.receiver->typeExpr);
  return name.trim("(*)") == llvm::StringRef(receiver).split('[').first.trim("(*)");
}

void dumpNode(llvm::raw_ostream &out, const File &file, const Node &node, unsigned depth,
              llvm::function_ref<void(const Node &)> annotate) {
  const source::Location location = file.source->locate(node.pos);
  out.indent(2 * std::min(depth, deepestIndent)) << nameOf(node.kind);
  if (const llvm::StringRef detail = detailOf(node); !detail.empty())
    out << ' ' << detail;
  out << " <" << location.line << ':' << location.column << '>';
  if (annotate)
    annotate(node);
  out << '\n';
  forEachChild(node, [&](const Node &child) { dumpNode(out, file, child, depth + 1, annotate); });
}

} // namespace

bool dumpTree(llvm::raw_ostream &out, const File &file, llvm::StringRef function,
              llvm::function_ref<void(const Node &)> annotate) {
  bool found = function.empty();
  if (function.empty()) {
    out << "File " << file.source->name() << " package " << file.packageName->text << '\n';
    for (const ImportDecl *decl : file.imports)
      dumpNode(out, file, *decl, 1, annotate);
  }
  for (const Decl *decl : file.decls) {
    const auto *func = llvm::dyn_cast<FuncDecl>(decl);
    if (function.empty() || (func != nullptr && isCalled(*func, function))) {
      dumpNode(out, file, *decl, function.empty() ? 1 : 0, annotate);
      found = true;
    }
  }
  return found;
}

} // namespace lowgo::syntax
