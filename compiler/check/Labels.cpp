// Labels, and the branches that name them.
#include "check/Checker.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::check {
namespace {

constexpr Error<StringRef> labelRedeclared{"label-redeclared", "this function has a label {0} already"};
constexpr Error<StringRef> unusedLabel{"unused-label", "nothing jumps to the label {0}; remove it"};
constexpr Error<StringRef> undefinedLabel{"undefined-label", "this function has no label {0}"};
constexpr Error<StringRef, StringRef, StringRef> invalidBranchLabel{
    "invalid-branch-label", "{0} needs the label of a {2} around it, and {1} is none"};
constexpr Error<StringRef> jumpIntoBlock{"jump-into-block",
                                         "the label {0} lies in a block that this goto is outside of"};
constexpr Error<StringRef> jumpOverVariable{"jump-over-variable",
                                            "a variable is declared between this goto and the label {0}"};
constexpr Note<> earlierLabel{"earlier definition"};
constexpr Note<> skippedVariable{"declared here"};

bool declaresVariable(const Stmt &stmt) {
  if (const auto *decls = dyn_cast<DeclStmt>(&stmt))
    return llvm::any_of(decls->decls, llvm::IsaPred<VarDecl>);
  return isa<AssignStmt>(stmt) && cast<AssignStmt>(stmt).op == Token::Define;
}

class LabelChecker {
public:
  explicit LabelChecker(diagnostics::Diagnostics &diagnostics) : diagnostics(diagnostics) {}

  void check(BlockStmt &body) {
    visit(body);
    for (const Branch &branch : branches)
      resolve(branch);
    for (const auto &[name, label] : labels)
      if (!label.isUsed)
        diagnostics.report(label.stmt->pos, unusedLabel, name);
  }

private:
  /// Branches are numbered in source order, and this is a range of those numbers.
  struct Span {
    size_t first = 0, end = 0;
    [[nodiscard]] bool contains(size_t number) const { return number >= first && number < end; }
  };

  struct Label {
    LabeledStmt *stmt = nullptr;
    size_t block = 0;
    Span inside;
    Pos lastVariable; ///< The last declaration before it in its block.
    size_t branchesBeforeVariable = 0;
    bool isUsed = false;
  };

  struct Branch {
    BranchStmt *stmt;
    size_t number;
  };

  void visitBlock(List<Stmt> stmts) {
    Label place{.block = blocks.size()};
    blocks.push_back({branches.size()});
    for (Stmt *stmt : stmts)
      visitInBlock(*stmt, place);
    blocks[place.block].end = branches.size();
  }

  void visitInBlock(Stmt &stmt, Label &place) {
    auto *labeled = dyn_cast<LabeledStmt>(&stmt);
    if (labeled == nullptr) {
      if (declaresVariable(stmt)) {
        place.lastVariable = stmt.pos;
        place.branchesBeforeVariable = branches.size();
      }
      return visit(stmt);
    }
    const StringRef name = labeled->label->text;
    place.stmt = labeled;
    place.inside.first = branches.size();
    const bool isNew = name != "_" && labels.try_emplace(name, place).second;
    if (!isNew && name != "_")
      diagnostics.report(labeled->pos, labelRedeclared, name).note(labels[name].stmt->pos, earlierLabel);
    visitInBlock(*labeled->stmt, place);
    if (isNew)
      labels[name].inside.end = branches.size();
  }

  void visit(const Node &node) {
    llvm::TypeSwitch<const Node *>(&node)
        .Case([&](const BlockStmt *block) { visitBlock(block->stmts); })
        .Case<CaseClause, CommClause>([&](const auto *clause) { visitBlock(clause->body); })
        .Case([&](const BranchStmt *branch) {
          if (branch->label != nullptr)
            branches.push_back({const_cast<BranchStmt *>(branch), branches.size()});
        })
        .Case([&](const Stmt *stmt) { forEachChild(*stmt, [&](const Node &child) { visit(child); }); });
  }

  void resolve(const Branch &branch) {
    const Name &name = *branch.stmt->label;
    auto *const found = labels.find(name.text);
    if (found == labels.end())
      return void(diagnostics.report(name.pos, undefinedLabel, name.text));
    Label &label = found->second;
    label.isUsed = true;
    if (branch.stmt->keyword == Token::Goto)
      return resolveGoto(branch, label);
    Stmt &target = *label.stmt->stmt;
    const bool isBreak = branch.stmt->keyword == Token::Break;
    const bool fits =
        isa<ForStmt, RangeStmt>(target) || (isBreak && isa<SwitchStmt, TypeSwitchStmt, SelectStmt>(target));

    if (fits && label.inside.contains(branch.number))
      setBranchTarget(*branch.stmt, target);
    else
      diagnostics.report(name.pos, invalidBranchLabel, spelling(branch.stmt->keyword), name.text,
                         isBreak ? "for, switch or select" : "for");
  }

  void resolveGoto(const Branch &branch, Label &label) {
    const Name &name = *branch.stmt->label;
    label.stmt->isGotoTarget = true;
    branch.stmt->target = label.stmt;
    if (!blocks[label.block].contains(branch.number))
      diagnostics.report(name.pos, jumpIntoBlock, name.text);
    else if (branch.number < label.branchesBeforeVariable)
      diagnostics.report(name.pos, jumpOverVariable, name.text).note(label.lastVariable, skippedVariable);
  }

  diagnostics::Diagnostics &diagnostics;
  llvm::MapVector<StringRef, Label> labels;
  std::vector<Branch> branches;
  std::vector<Span> blocks;
};

} // namespace

void checkLabels(BlockStmt &body, diagnostics::Diagnostics &diagnostics) {
  LabelChecker(diagnostics).check(body);
}

void setBranchTarget(BranchStmt &branch, Stmt &target) {
  branch.target = &target;
  if (branch.keyword == Token::Break)
    llvm::TypeSwitch<Stmt *>(&target).Case<ForStmt, SwitchStmt, TypeSwitchStmt, SelectStmt>(
        [](auto *stmt) { stmt->hasBreak = true; });
}

} // namespace lowgo::check
