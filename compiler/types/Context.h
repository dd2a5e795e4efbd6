// The owner of all types and packages in a build. Every member is thread-safe.
#pragma once

#include "types/Object.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <array>

namespace lowgo::types {

class Context {
public:
  Context();
  ~Context();

  [[nodiscard]] const Basic *basic(Kind kind) const { return basics[static_cast<size_t>(kind)]; }
  [[nodiscard]] const Type *invalid() const { return basic(Kind::Invalid); }
  [[nodiscard]] const Interface *any() const { return anyType; }
  [[nodiscard]] const Named *error() const { return errorType; }

  // These copy the lists and strings that they are given.
  const Pointer *pointerTo(const Type *element);
  const Slice *sliceOf(const Type *element);
  const Array *arrayOf(const Type *element, uint64_t length);
  const Map *mapOf(const Type *key, const Type *element);
  const Chan *chanOf(const Type *element, ChanDir direction = ChanDir::Both);
  const Struct *structOf(llvm::ArrayRef<Field> fields);
  const Tuple *tupleOf(TypeList elements);
  const Signature *signatureOf(TypeList params, TypeList results, bool variadic = false);
  /// The methods have distinct names, and may come in any order.
  const Interface *interfaceOf(llvm::ArrayRef<Method> methods, llvm::ArrayRef<Term> terms = {},
                               bool restricted = false, bool needsComparable = false);

  /// A new type for the declaration `object`, inside a function with the type parameters `outerParams`.
  const Named *declareNamed(const TypeName &object, TypeList outerParams = {});
  TypeParam *declareTypeParam(const TypeName &object, unsigned index);
  const Named *instantiate(const Named *origin, TypeList typeArgs, TypeList outerArgs = {});

  /// `type` with each of the TypeParams `params` replaced by the corresponding one of `args`.
  const Type *substitute(const Type *type, TypeList params, TypeList args);

  Package &newPackage(llvm::StringRef path);
  [[nodiscard]] const Package &unsafePackage() const { return *unsafe; }
  /// The predeclared object of this name, or null.
  [[nodiscard]] Object *predeclared(llvm::StringRef name) const { return universe->lookup(name); }

private:
  friend class Type;
  friend class MemberSearch;
  struct Storage;

  template <class T, class Matches, class Fill> const T *intern(size_t hash, Matches matches, Fill fill);
  template <class T, class... Args> T *create(source::Arena &arena, Args... args);
  static void inheritTraits(Type &type);
  const Layout *keep(const Type &type, Layout layout);
  const Member *recall(const Type *type, llvm::StringRef name, const Package *package);
  const Member *remember(const Type *type, Member member);
  void declareUniverse();

  std::unique_ptr<Storage> storage;
  std::array<const Basic *, static_cast<size_t>(Kind::Tuple)> basics{};
  const Interface *anyType = nullptr;
  const Named *errorType = nullptr;
  Package *universe = nullptr;
  Package *unsafe = nullptr;
};

/// Calls `visit` on each type that `type` is directly made of. For a Named, those are its type arguments.
void forEachPart(const Type *type, llvm::function_ref<void(const Type *)> visit);

} // namespace lowgo::types
