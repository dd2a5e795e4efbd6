// What names denote, and the packages that declare them. They work with llvm::isa and dyn_cast.
// Nothing here changes once its package is checked, except through check::ensureBodyChecked.
#pragma once

#include "syntax/Tree.h"
#include "types/Constant.h"
#include "types/Type.h"

#include <llvm/ADT/DenseMap.h>

#include <memory>
#include <vector>

namespace lowgo::types {

bool isExported(llvm::StringRef name);

/// Checks declarations on demand, so that they may refer to each other in any order.
class Resolver {
public:
  virtual ~Resolver() = default;
  /// Gives `object` its type. For a declared type, that is only the name and the type parameters.
  virtual void resolve(const Object &object) = 0;
  /// Returns the invalid type after reporting a cycle.
  virtual const Type *resolveUnderlying(const TypeName &name) = 0;
};

enum class ObjectKind : uint8_t { Const, Var, Func, TypeName, PackageName, Builtin, Nil };

/// Which names some code uses for the two types that have two. Types do not keep them, and messages need
/// them.
using Spellings = uint8_t;
enum Spelling : Spellings { SpeltByte = 1, SpeltUint8 = 2, SpeltRune = 4, SpeltInt32 = 8 };

struct Object {
  ObjectKind kind = ObjectKind::Nil;
  bool isPackageLevel = false; ///< True of methods too.
  bool isUsed = false;         ///< Kept for local variables and imports.
  Spellings spellings = 0;     ///< Those of its declaration.
  source::Pos pos;
  llvm::StringRef name;
  const Package *package = nullptr; ///< Null if predeclared.
  const Type *type = nullptr;
  Resolver *resolver = nullptr; ///< The checker, until the declaration is complete.
};

/// The base of the concrete object of kind `Kind`.
template <ObjectKind Kind> struct ObjectOf : Object {
  ObjectOf() { kind = Kind; }
  static bool classof(const Object *object) { return object->kind == Kind; }
};

struct Const : ObjectOf<ObjectKind::Const> {
  Constant value;
};

struct Var : ObjectOf<ObjectKind::Var> {
  const syntax::Function *owner = nullptr; ///< The innermost function that declares it, if any.
  const syntax::VarDecl *decl = nullptr;   ///< Of a package-level variable.
  /// The symbol that a //go:linkname directive gives it. The one-argument form gives `path.name`.
  llvm::StringRef linkName;
};

/// A declared function or method. Its `type` is a Signature, without the receiver.
struct Func : ObjectOf<ObjectKind::Func> {
  syntax::FuncDecl *decl = nullptr;
  syntax::File *file = nullptr;
  /// Its own TypeParams or, for a method of a generic type, those that its receiver declares.
  TypeList typeParams;
  const Named *receiverBase = nullptr; ///< For a method, the origin of the type that it belongs to.
  bool hasPointerReceiver = false;
  llvm::StringRef linkName; ///< As for Var.
  std::atomic<bool> isBodyChecked = false;

  [[nodiscard]] const Signature *signature() const { return llvm::cast<Signature>(type); }
  [[nodiscard]] bool isMethod() const { return decl->receiver != nullptr; }
  [[nodiscard]] bool isGeneric() const { return !typeParams.empty(); }
};

/// The name of a declared type, an alias or a type parameter.
struct TypeName : ObjectOf<ObjectKind::TypeName> {
  bool isAlias = false;
  TypeList typeParams;
  llvm::ArrayRef<Func *> methods; ///< Sorted by name.
  /// For a type declared in a function: its number among all such in the package, from 1 in source order.
  unsigned localIndex = 0;
};

struct PackageName : ObjectOf<ObjectKind::PackageName> {
  const Package *imported = nullptr; ///< Null if the import failed.
};

struct Builtin : ObjectOf<ObjectKind::Builtin> {
  syntax::Builtin id = syntax::Builtin::None;
};

struct Nil : ObjectOf<ObjectKind::Nil> {};

/// `variables = value`, where there are several variables only if `value` has several results.
struct Initializer {
  llvm::ArrayRef<Var *> variables;
  const syntax::Expr *value = nullptr;
  const syntax::File *file = nullptr;
};

struct Package {
  std::string path;
  std::string name;
  llvm::DenseMap<llvm::StringRef, Object *> scope;
  std::vector<std::unique_ptr<syntax::File>> files;
  std::vector<const Package *> imports; ///< Without repeats, in source order.
  /// In source order, with methods, `init` and blank names, but without what an overlay replaced.
  std::vector<Func *> functions;
  std::vector<Var *> variables;
  std::vector<TypeName *> typeNames;
  /// In the order in which they run. Empty if the bodies were skipped.
  std::vector<Initializer> initOrder;
  bool hasErrors = false;

  source::Arena arena;
  std::unique_ptr<Resolver> checker; ///< Kept for the bodies that were skipped.

  [[nodiscard]] Object *lookup(llvm::StringRef objectName) const { return scope.lookup(objectName); }
};

} // namespace lowgo::types
