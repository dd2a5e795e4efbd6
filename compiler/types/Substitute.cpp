// Replacing type parameters by type arguments, and the underlying types of instances.
#include "types/Context.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::types {
namespace {

class Substitution {
public:
  Substitution(Context &context, TypeList params, TypeList args)
      : context(context), params(params), args(args) {}

  const Type *apply(const Type *type) {
    if (!type->hasTypeParams())
      return type;
    if (llvm::isa<TypeParam>(type)) {
      const auto *found = llvm::find(params, type);
      return found == params.end() ? type : args[found - params.begin()];
    }
    if (const Type *known = done.lookup(type))
      return known;
    const Type *result = rebuild(type);
    return done[type] = result;
  }

private:
  llvm::SmallVector<const Type *, 6> apply(TypeList types) {
    return llvm::map_to_vector<6>(types, [&](const Type *type) { return apply(type); });
  }

  const Type *rebuild(const Type *type) {
    return llvm::TypeSwitch<const Type *, const Type *>(type)
        .Case([&](const Pointer *t) { return context.pointerTo(apply(t->element)); })
        .Case([&](const Slice *t) { return context.sliceOf(apply(t->element)); })
        .Case([&](const Array *t) { return context.arrayOf(apply(t->element), t->length); })
        .Case([&](const Map *t) { return context.mapOf(apply(t->key), apply(t->element)); })
        .Case([&](const Chan *t) { return context.chanOf(apply(t->element), t->direction); })
        .Case([&](const Tuple *t) { return context.tupleOf(apply(t->elements)); })
        .Case([&](const Signature *t) {
          return context.signatureOf(apply(t->params), apply(t->results), t->variadic);
        })
        .Case([&](const Named *t) {
          return context.instantiate(t->origin, apply(t->typeArgs), apply(t->outerArgs));
        })
        .Case([&](const Struct *t) { return rebuildStruct(*t); })
        .Case([&](const Interface *t) { return rebuildInterface(*t); });
  }

  const Type *rebuildStruct(const Struct &type) {
    llvm::SmallVector<Field, 8> fields(type.fields);
    for (Field &field : fields)
      field.type = apply(field.type);
    return context.structOf(fields);
  }

  const Type *rebuildInterface(const Interface &type) {
    llvm::SmallVector<Method, 8> methods(type.methods);
    for (Method &method : methods)
      method.signature = llvm::cast<Signature>(apply(method.signature));
    llvm::SmallVector<Term, 8> terms(type.terms);
    for (Term &term : terms)
      term.type = apply(term.type);
    return context.interfaceOf(methods, terms, type.restricted, type.needsComparable);
  }

  Context &context;
  TypeList params;
  TypeList args;
  /// Types share parts, so without this a small type could take exponential time.
  llvm::SmallDenseMap<const Type *, const Type *, 8> done;
};

} // namespace

const Type *Context::substitute(const Type *type, TypeList params, TypeList args) {
  if (!type->hasTypeParams() || params.empty())
    return type;
  return Substitution(*this, params, args).apply(type);
}

// Threads that race here compute the same interned type, so no lock is needed.
const Type *Type::underlyingOfNamed() const {
  const auto *named = llvm::cast<Named>(this);
  if (const Type *known = named->cachedUnderlying.load(std::memory_order_acquire))
    return known;
  const Named *origin = named->origin;
  if (origin == named)
    return named->object->resolver->resolveUnderlying(*named->object);

  const Type *generic = origin->underlying();
  llvm::SmallVector<const Type *, 8> params(origin->outerArgs);
  llvm::SmallVector<const Type *, 8> args(named->outerArgs);
  llvm::append_range(params, origin->object->typeParams.take_front(named->typeArgs.size()));
  llvm::append_range(args, named->typeArgs);
  const Type *result = owner->substitute(generic, params, args);
  if (origin->isComplete())
    named->setUnderlying(result);
  return result;
}

const Interface &TypeParam::bound() const {
  const Interface *interface = constraint != nullptr ? constraint->as<Interface>() : nullptr;
  return interface != nullptr ? *interface : *context().any();
}

} // namespace lowgo::types
