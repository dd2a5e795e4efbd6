// Expressions and types in the syntax tree.
#pragma once

#include "syntax/Node.h"

namespace lowgo::syntax {

struct BlockStmt;

/// Stands where a syntax error was reported.
struct BadExpr : NodeOf<NodeKind::BadExpr, Expr> {};

struct Name : NodeOf<NodeKind::Name, Expr> {
  llvm::StringRef text;
  /// Checked: what the name uses or declares. Null for `_` on the left of an assignment, for fields,
  /// methods after a dot, and labels.
  types::Object *object = nullptr;
  /// Checked: for a use of a generic function, all its type arguments, explicit or inferred. The name, and
  /// any selector, index or parentheses around it, then have the instantiated signature as their type.
  llvm::ArrayRef<const types::Type *> typeArgs;

  [[nodiscard]] bool isBlank() const { return text == "_"; }
};

struct BasicLit : NodeOf<NodeKind::BasicLit, Expr> {
  Token token = Token::IntLiteral;
  llvm::StringRef text; ///< As written.
};

/// `typeExpr{elements}`. Where an elided type stands for `&T`, `type` is *T and `elidedAddress` is set.
struct CompositeLit : NodeOf<NodeKind::CompositeLit, Expr> {
  Expr *typeExpr = nullptr; ///< Null if elided.
  List<Expr> elements;      ///< Values or KeyValues.
  Pos rightBrace;
  bool skipped = false;       ///< The elements were not parsed: see ParseMode::Declarations.
  bool elidedAddress = false; ///< Checked.
};

/// `key: value` in a composite literal. An array or slice key is a constant.
struct KeyValue : NodeOf<NodeKind::KeyValue, Expr> {
  Expr *key = nullptr;
  Expr *value = nullptr;
  unsigned fieldIndex = 0; ///< Checked: in a struct literal, the field that the key names.
};

/// One struct field, parameter, result, type parameter or interface element. In `a, b T` both fields point
/// to the same type expression.
struct Field : NodeOf<NodeKind::Field, Node> {
  Name *name = nullptr; ///< Null if unnamed or embedded.
  Expr *typeExpr = nullptr;
  BasicLit *tag = nullptr;
};

struct FuncType : NodeOf<NodeKind::FuncType, Expr> {
  List<Field> params;
  List<Field> results;
};

/// What function declarations and function literals share.
struct Function {
  FuncType *signature = nullptr; ///< Its `type` is the checked signature, without the receiver.
  BlockStmt *body = nullptr;     ///< Null if there is none, or if it is still skipped.
  Pos bodyPos;                   ///< The `{`, valid even if the body is skipped.
  /// Checked, together with the body: a variable for each of these, even if unnamed or blank.
  types::Var *receiver = nullptr;
  List<types::Var> params;
  List<types::Var> results;

  [[nodiscard]] bool hasBody() const { return bodyPos.isValid(); }
};

struct FuncLit : NodeOf<NodeKind::FuncLit, Expr> {
  Function function;
};

struct ParenExpr : NodeOf<NodeKind::ParenExpr, Expr> {
  Expr *inner = nullptr;
};

enum class Selection : uint8_t {
  Qualified,   ///< pkg.Name: see `name->object`.
  Field,       ///< x.field
  MethodValue, ///< x.Method, whether or not it is called.
  MethodExpr,  ///< T.Method
};

/// `operand.name`
struct SelectorExpr : NodeOf<NodeKind::SelectorExpr, Expr> {
  Expr *operand = nullptr;
  Name *name = nullptr;
  Selection selection = Selection::Qualified; ///< Checked.
  /// Checked: the field or method, unless Qualified. In a generic function, look a method up again by its
  /// name and package once the operand's type is substituted.
  const types::Member *member = nullptr;
};

/// `operand[indices]`: an element, or an instance of something generic if the indices' role is Type.
struct IndexExpr : NodeOf<NodeKind::IndexExpr, Expr> {
  Expr *operand = nullptr;
  List<Expr> indices;
};

/// `operand[low:high:max]`, where each bound may be null.
struct SliceExpr : NodeOf<NodeKind::SliceExpr, Expr> {
  Expr *operand = nullptr;
  Expr *low = nullptr;
  Expr *high = nullptr;
  Expr *max = nullptr;
};

/// `operand.(typeExpr)`
struct AssertExpr : NodeOf<NodeKind::AssertExpr, Expr> {
  Expr *operand = nullptr;
  Expr *typeExpr = nullptr; ///< Null for `.(type)`, which no checked tree holds.
};

/// Add, Sub, Xor, Not, And (address), Mul (indirection or pointer type), Arrow (receive) or Tilde.
struct UnaryExpr : NodeOf<NodeKind::UnaryExpr, Expr> {
  Token op = Token::Add;
  Expr *operand = nullptr;
};

/// The operands of a comparison may differ in type, where one is assignable to the other.
struct BinaryExpr : NodeOf<NodeKind::BinaryExpr, Expr> {
  Token op = Token::Add;
  Expr *left = nullptr;
  Expr *right = nullptr;
};

/// A call, a conversion or a use of a builtin, according to the callee's role.
struct CallExpr : NodeOf<NodeKind::CallExpr, Expr> {
  Expr *callee = nullptr;
  List<Expr> args;
  bool hasDots = false; ///< f(args...)
  Pos rightParen;
};

struct ArrayType : NodeOf<NodeKind::ArrayType, Expr> {
  Expr *length = nullptr; ///< Null for [...]T.
  Expr *element = nullptr;
};

struct SliceType : NodeOf<NodeKind::SliceType, Expr> {
  Expr *element = nullptr;
};

/// `...element`, the type of a final parameter.
struct DotsType : NodeOf<NodeKind::DotsType, Expr> {
  Expr *element = nullptr;
};

struct StructType : NodeOf<NodeKind::StructType, Expr> {
  List<Field> fields;
};

struct InterfaceType : NodeOf<NodeKind::InterfaceType, Expr> {
  List<Field> elements; ///< Methods have a name; embedded types and unions have none.
};

struct MapType : NodeOf<NodeKind::MapType, Expr> {
  Expr *key = nullptr;
  Expr *element = nullptr;
};

/// The values are those of reflect.ChanDir.
enum class ChanDir : uint8_t { Receive = 1, Send = 2, Both = 3 };

struct ChanType : NodeOf<NodeKind::ChanType, Expr> {
  ChanDir direction = ChanDir::Both;
  Expr *element = nullptr;
};

inline Expr *unparen(Expr *expr) {
  while (auto *paren = llvm::dyn_cast<ParenExpr>(expr))
    expr = paren->inner;
  return expr;
}
inline const Expr *unparen(const Expr *expr) { return unparen(const_cast<Expr *>(expr)); }

} // namespace lowgo::syntax
