// Go's types. A Context makes and interns them, so identical types are the same pointer: aliases are resolved
// away, byte is uint8, and signatures have neither parameter names nor a receiver.
// They work with llvm::isa and dyn_cast, and any number of threads may read them.
#pragma once

#include "diagnostics/Wording.h"
#include "syntax/Expr.h"

#include <atomic>
#include <string>

namespace lowgo::types {

class Context;
class Interface;
struct Package;
struct TypeName;

using syntax::ChanDir;
using TypeList = llvm::ArrayRef<const Type *>;

// clang-format off
/// From Bool to UnsafePointer, the values are those of reflect.Kind.
enum class Kind : uint8_t {
  Invalid, Bool, Int, Int8, Int16, Int32, Int64, Uint, Uint8, Uint16, Uint32, Uint64, Uintptr,
  Float32, Float64, Complex64, Complex128,
  Array, Chan, Signature, Interface, Map, Pointer, Slice, String, Struct, UnsafePointer,
  UntypedBool, UntypedInt, UntypedRune, UntypedFloat, UntypedComplex, UntypedString, UntypedNil,
  Tuple, Named, TypeParam,
};
// clang-format on

/// How gc lays a type out on amd64.
struct Layout {
  /// Sizes stop growing here. The checker rejects types that reach it.
  static constexpr uint64_t tooLarge = uint64_t{1} << 50;

  uint64_t size = 0;
  uint64_t align = 1;
  uint64_t pointerBytes = 0;        ///< The length of the prefix that holds all the pointers.
  llvm::ArrayRef<uint64_t> offsets; ///< Of a struct's fields or a tuple's elements.
};

class Type {
public:
  Type(const Type &) = delete;
  Type &operator=(const Type &) = delete;

  Kind kind() const { return typeKind; }
  Context &context() const { return *owner; }
  /// A number that is unique in the context, but differs from run to run.
  uint32_t id() const { return number; }

  /// The type itself, unless it is Named. A type parameter is its own underlying type.
  const Type *underlying() const { return typeKind == Kind::Named ? underlyingOfNamed() : this; }
  /// The underlying type if that is a T, else null.
  template <class T> const T *as() const { return llvm::dyn_cast<T>(underlying()); }
  Kind underlyingKind() const { return underlying()->typeKind; }

  /// Whether a type parameter occurs in it, so that substitution can change it.
  bool hasTypeParams() const { return (traits & HasTypeParams) != 0; }
  /// Whether an erroneous type occurs in it, other than behind a name.
  bool hasInvalid() const { return (traits & HasInvalid) != 0; }
  /// How many types its spelling mentions, itself included. It stops growing at the top of its range.
  uint32_t partCount() const { return parts; }

  // These look at the underlying type, count untyped kinds in, and are false for type parameters.
  bool isBoolean() const { return is(Kind::Bool, Kind::Bool) || is(Kind::UntypedBool, Kind::UntypedBool); }
  bool isInteger() const { return is(Kind::Int, Kind::Uintptr) || is(Kind::UntypedInt, Kind::UntypedRune); }
  bool isUnsigned() const { return is(Kind::Uint, Kind::Uintptr); }
  bool isFloat() const { return is(Kind::Float32, Kind::Float64) || typeKind == Kind::UntypedFloat; }
  bool isComplex() const { return is(Kind::Complex64, Kind::Complex128) || typeKind == Kind::UntypedComplex; }
  bool isNumeric() const {
    return is(Kind::Int, Kind::Complex128) || is(Kind::UntypedInt, Kind::UntypedComplex);
  }
  bool isString() const { return underlyingKind() == Kind::String || typeKind == Kind::UntypedString; }
  bool isInterface() const { return underlyingKind() == Kind::Interface; }
  bool isUntyped() const { return typeKind >= Kind::UntypedBool && typeKind <= Kind::UntypedNil; }

  /// Computed once. Tuples are laid out like structs. The size must not depend on a type parameter.
  const Layout &layout() const {
    const Layout *known = cachedLayout.load(std::memory_order_acquire);
    return known != nullptr ? *known : computeLayout();
  }
  uint64_t size() const { return layout().size; }
  uint64_t align() const { return layout().align; }
  bool hasPointers() const { return layout().pointerBytes != 0; }

protected:
  explicit Type(Kind kind) : typeKind(kind) {}

private:
  friend class Context;
  enum Trait : uint8_t { HasTypeParams = 1, HasInvalid = 2 };

  bool is(Kind first, Kind last) const {
    const Kind kind = underlyingKind();
    return kind >= first && kind <= last;
  }
  const Type *underlyingOfNamed() const;
  const Layout &computeLayout() const;

  Kind typeKind;
  uint8_t traits = 0;
  uint32_t number = 0;
  uint32_t parts = 1;
  Context *owner = nullptr;
  mutable std::atomic<const Layout *> cachedLayout = nullptr;
};

/// The base of the concrete type of kind `K`.
template <Kind K> class TypeOf : public Type {
public:
  TypeOf() : Type(K) {}
  static bool classof(const Type *type) { return type->kind() == K; }
};

/// Booleans, numbers, strings, unsafe.Pointer, the untyped kinds, and the type of erroneous expressions.
class Basic : public Type {
public:
  explicit Basic(Kind kind) : Type(kind) {}
  llvm::StringRef name() const;
  static bool classof(const Type *type) {
    const Kind kind = type->kind();
    return kind <= Kind::Complex128 || kind == Kind::String ||
           (kind >= Kind::UnsafePointer && kind <= Kind::UntypedNil);
  }
};

class Pointer : public TypeOf<Kind::Pointer> {
public:
  const Type *element = nullptr;
};

class Slice : public TypeOf<Kind::Slice> {
public:
  const Type *element = nullptr;
};

class Array : public TypeOf<Kind::Array> {
public:
  const Type *element = nullptr;
  uint64_t length = 0;
};

class Map : public TypeOf<Kind::Map> {
public:
  const Type *key = nullptr;
  const Type *element = nullptr;
};

class Chan : public TypeOf<Kind::Chan> {
public:
  const Type *element = nullptr;
  ChanDir direction = ChanDir::Both;

  bool canSend() const { return direction != ChanDir::Receive; }
  bool canReceive() const { return direction != ChanDir::Send; }
};

struct Field {
  llvm::StringRef name;
  const Type *type = nullptr;
  const Package *package = nullptr; ///< Where an unexported name belongs; null if it is exported.
  llvm::StringRef tag;
  bool embedded = false;

  bool operator==(const Field &) const = default;
};

class Struct : public TypeOf<Kind::Struct> {
public:
  llvm::ArrayRef<Field> fields;

  uint64_t offsetOf(size_t field) const { return layout().offsets[field]; }
};

/// The results of a call that has none or several.
class Tuple : public TypeOf<Kind::Tuple> {
public:
  TypeList elements;
};

class Signature : public TypeOf<Kind::Signature> {
public:
  TypeList params; ///< If variadic, the last is a slice.
  TypeList results;
  bool variadic = false;
};

/// A method of an interface.
struct Method {
  llvm::StringRef name;
  const Package *package = nullptr; ///< Null if the name is exported.
  const Signature *signature = nullptr;

  bool operator==(const Method &) const = default;
};

/// `type` or `~type` in a constraint.
struct Term {
  const Type *type = nullptr;
  bool tilde = false;

  bool operator==(const Term &) const = default;
};

/// An interface with all that it embeds flattened into it.
class Interface : public TypeOf<Kind::Interface> {
public:
  llvm::ArrayRef<Method> methods; ///< Exported first, then by name, then by package path.
  llvm::ArrayRef<Term> terms;     ///< If `restricted`, only these types belong to it.
  bool restricted = false;
  bool needsComparable = false; ///< It embeds `comparable`.

  /// Whether it may be the type of a value, and not only a constraint.
  bool isBasic() const { return !restricted && !needsComparable; }
  bool isEmpty() const { return methods.empty() && isBasic(); }
};

class TypeParam : public TypeOf<Kind::TypeParam> {
public:
  const TypeName *object = nullptr;
  unsigned index = 0;
  const Type *constraint = nullptr; ///< Null only while it is being declared.

  /// The constraint's underlying interface.
  const Interface &bound() const;
};

/// A declared type, or an instance of one. A type declared inside a generic function counts as generic in
/// that function's type parameters, so it has an instance for each set of `outerArgs`.
class Named : public TypeOf<Kind::Named> {
public:
  const TypeName *object = nullptr; ///< The declaration: name, package, type parameters, methods.
  const Named *origin = this;       ///< The type as declared.
  TypeList outerArgs;               ///< For the enclosing function's type parameters; at first, themselves.
  TypeList typeArgs;                ///< For its own type parameters; empty in the origin.

  /// Ends the declaration. An instance gets its underlying type by substitution, on first use.
  void setUnderlying(const Type *type) const { cachedUnderlying.store(type, std::memory_order_release); }
  bool isComplete() const { return cachedUnderlying.load(std::memory_order_acquire) != nullptr; }

private:
  friend class Type;
  friend class Context;
  mutable std::atomic<const Type *> cachedUnderlying = nullptr;
  mutable std::atomic<unsigned> instanceCount = 0;
};

/// T for *T, and any other type as it is.
inline const Type *withoutPointer(const Type *type) {
  const auto *pointer = llvm::dyn_cast<Pointer>(type);
  return pointer != nullptr ? pointer->element : type;
}

/// The type as a message spells it.
std::string describe(const Type *type, const diagnostics::Wording &wording);
inline std::string describe(const Type *type, llvm::StringRef homePackage = {}) {
  return describe(type, diagnostics::Wording{homePackage});
}
/// The type as gc's reflect.Type.String spells it, which is not unique.
std::string reflectString(const Type *type);
/// A spelling that no other type in the program has, and that is the same in every build.
std::string linkName(const Type *type);

} // namespace lowgo::types
