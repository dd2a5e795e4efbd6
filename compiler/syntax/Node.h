// The roots of the syntax tree. Nodes live in their File's arena and work with llvm::isa and dyn_cast.
// Members marked "Checked:" are empty after parsing, and are filled in by the type checker.
#pragma once

#include "source/Pos.h"
#include "syntax/Token.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Casting.h>

namespace lowgo::types {
class Constant;
class Type;
struct Func;
struct Member;
struct Object;
struct Var;
} // namespace lowgo::types

namespace lowgo::syntax {

using source::Pos;

// clang-format off
enum class NodeKind : uint8_t {
  // Expressions.
  BadExpr, Name, BasicLit, CompositeLit, KeyValue, FuncLit, ParenExpr, SelectorExpr, IndexExpr, SliceExpr,
  AssertExpr, UnaryExpr, BinaryExpr, CallExpr,
  // Expressions that can only be types.
  ArrayType, SliceType, DotsType, StructType, InterfaceType, FuncType, MapType, ChanType,
  // Statements.
  EmptyStmt, DeclStmt, LabeledStmt, BlockStmt, ExprStmt, SendStmt, IncDecStmt, AssignStmt, GoStmt, DeferStmt,
  ReturnStmt, BranchStmt, IfStmt, ForStmt, RangeStmt, SwitchStmt, TypeSwitchStmt, SelectStmt,
  // Declarations.
  ImportDecl, ConstDecl, VarDecl, TypeDecl, FuncDecl,
  // Parts.
  Field, CaseClause, CommClause,
};

/// The built-in functions, then those of package unsafe.
enum class Builtin : uint8_t {
  None,
  Append, Cap, Clear, Close, Complex, Copy, Delete, Imag, Len, Make, Max, Min, New, Panic, Print, Println,
  Real, Recover,
  Add, Alignof, Offsetof, Sizeof, Slice, SliceData, String, StringData,
};
// clang-format on

struct Node {
  NodeKind kind = NodeKind::BadExpr;
  /// The token that stands for the node, as in gc: the operator, the `.`, `(` or `[` after an operand, the
  /// `{` of a literal, a declaration's name, or else the first token. See also startOf().
  Pos pos;
};

/// What an expression denotes.
enum class Role : uint8_t {
  Unchecked, ///< Also a blank identifier, a package name, a field key or a name being declared.
  Value,
  NoValue, ///< A call without results. Its type is the empty tuple.
  Type,
  Builtin,
};

struct Expr : Node {
  /// Checked: the final type. Untyped constants, nil, comparisons and shifts have the type that their
  /// context gives them; only the operands inside a constant expression stay untyped. A call with several
  /// results has a tuple type. In a generic function, types mention its type parameters.
  const types::Type *type = nullptr;
  /// Checked: the value, if constant, already rounded to `type`. Where `type` is a type parameter, the
  /// value is exact and is to be converted to the type argument.
  const types::Constant *constant = nullptr;
  Role role = Role::Unchecked;
  Builtin builtin = Builtin::None; ///< Checked: which one, if the role is Builtin.
  bool addressable = false;        ///< Checked: whether it denotes a variable.
  bool isNil = false;              ///< Checked: the predeclared nil, perhaps in parentheses.
  /// Checked: a map index, assertion or receive used for two values. `type` is the first's.
  bool commaOk = false;

  static bool classof(const Node *node) { return node->kind <= NodeKind::ChanType; }
};

struct Stmt : Node {
  static bool classof(const Node *node) {
    return node->kind >= NodeKind::EmptyStmt && node->kind <= NodeKind::SelectStmt;
  }
};

struct Decl : Node {
  static bool classof(const Node *node) {
    return node->kind >= NodeKind::ImportDecl && node->kind <= NodeKind::FuncDecl;
  }
};

/// The base of the concrete node of kind `Kind`.
template <NodeKind Kind, class Base> struct NodeOf : Base {
  NodeOf() { this->kind = Kind; }
  static bool classof(const Node *node) { return node->kind == Kind; }
};

template <class T> using List = llvm::ArrayRef<T *>;

} // namespace lowgo::syntax
