// The children of each kind of node.
#include "syntax/Walk.h"

#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::syntax {
namespace {

/// Visits nodes and lists of nodes.
struct Children {
  llvm::function_ref<void(const Node &)> visit;

  void each(const Node *node) const {
    if (node != nullptr)
      visit(*node);
  }
  template <class T> void each(List<T> nodes) const {
    for (const T *node : nodes)
      each(node);
  }
  template <class... Parts> void operator()(Parts... parts) const { (each(parts), ...); }
};

} // namespace

void forEachChild(const Node &node, llvm::function_ref<void(const Node &)> visit) {
  const Children children{visit};
  llvm::TypeSwitch<const Node *>(&node)
      .Case([&](const CompositeLit *n) { children(n->typeExpr, n->elements); })
      .Case([&](const KeyValue *n) { children(n->key, n->value); })
      .Case([&](const FuncLit *n) { children(n->function.signature, n->function.body); })
      .Case([&](const ParenExpr *n) { children(n->inner); })
      .Case([&](const SelectorExpr *n) { children(n->operand, n->name); })
      .Case([&](const IndexExpr *n) { children(n->operand, n->indices); })
      .Case([&](const SliceExpr *n) { children(n->operand, n->low, n->high, n->max); })
      .Case([&](const AssertExpr *n) { children(n->operand, n->typeExpr); })
      .Case([&](const UnaryExpr *n) { children(n->operand); })
      .Case([&](const BinaryExpr *n) { children(n->left, n->right); })
      .Case([&](const CallExpr *n) { children(n->callee, n->args); })
      .Case([&](const ArrayType *n) { children(n->length, n->element); })
      .Case<SliceType, DotsType, ChanType>([&](const auto *n) { children(n->element); })
      .Case([&](const StructType *n) { children(n->fields); })
      .Case([&](const InterfaceType *n) { children(n->elements); })
      .Case([&](const FuncType *n) { children(n->params, n->results); })
      .Case([&](const MapType *n) { children(n->key, n->element); })
      .Case([&](const DeclStmt *n) { children(n->decls); })
      .Case([&](const LabeledStmt *n) { children(n->label, n->stmt); })
      .Case([&](const BlockStmt *n) { children(n->stmts); })
      .Case([&](const ExprStmt *n) { children(n->expr); })
      .Case([&](const SendStmt *n) { children(n->channel, n->value); })
      .Case([&](const IncDecStmt *n) { children(n->target); })
      .Case([&](const AssignStmt *n) { children(n->targets, n->values); })
      .Case<GoStmt, DeferStmt>([&](const auto *n) { children(n->call); })
      .Case([&](const ReturnStmt *n) { children(n->values); })
      .Case([&](const BranchStmt *n) { children(n->label); })
      .Case([&](const IfStmt *n) { children(n->init, n->condition, n->then, n->otherwise); })
      .Case([&](const ForStmt *n) { children(n->init, n->condition, n->post, n->body); })
      .Case([&](const RangeStmt *n) { children(n->targets, n->operand, n->body); })
      .Case([&](const SwitchStmt *n) { children(n->init, n->tag, n->clauses); })
      .Case([&](const TypeSwitchStmt *n) { children(n->init, n->name, n->operand, n->clauses); })
      .Case([&](const SelectStmt *n) { children(n->clauses); })
      .Case([&](const ImportDecl *n) { children(n->name); })
      .Case([&](const ConstDecl *n) {
        n->repeats ? children(n->names) : children(n->names, n->typeExpr, n->values);
      })
      .Case([&](const VarDecl *n) { children(n->names, n->typeExpr, n->values); })
      .Case([&](const TypeDecl *n) { children(n->name, n->typeParams, n->typeExpr); })
      .Case([&](const FuncDecl *n) {
        children(n->receiver, n->name, n->typeParams, n->function.signature, n->function.body);
      })
      .Case([&](const Field *n) { children(n->name, n->typeExpr, n->tag); })
      .Case([&](const CaseClause *n) { children(n->values, n->body); })
      .Case([&](const CommClause *n) { children(n->comm, n->body); });
}

void walk(const Node &node, llvm::function_ref<bool(const Node &)> visit) {
  if (visit(node))
    forEachChild(node, [&](const Node &child) { walk(child, visit); });
}

Pos startOf(const Node &node) {
  for (const Node *first = &node;;) {
    const Node *left =
        llvm::TypeSwitch<const Node *, const Node *>(first)
            .Case<SelectorExpr, IndexExpr, SliceExpr, AssertExpr>([](const auto *n) { return n->operand; })
            .Case([](const CompositeLit *n) { return n->typeExpr; })
            .Case([](const KeyValue *n) { return n->key; })
            .Case([](const BinaryExpr *n) { return n->left; })
            .Case([](const CallExpr *n) { return n->callee; })
            .Case([](const SendStmt *n) { return n->channel; })
            .Case([](const IncDecStmt *n) { return n->target; })
            .Case([](const AssignStmt *n) { return n->targets.front(); })
            .Default(nullptr);
    if (left == nullptr)
      return first->pos;
    first = left;
  }
}

} // namespace lowgo::syntax
