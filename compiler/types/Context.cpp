// Interning. The tables are split into shards by hash, so that threads seldom wait for each other, and no
// lock is held while another type is computed.
#include "types/Context.h"

#include "types/Limits.h"
#include "types/Members.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/TinyPtrVector.h>
#include <llvm/ADT/TypeSwitch.h>

#include <deque>
#include <mutex>

namespace lowgo::types {

using llvm::hash_combine;

struct Context::Storage {
  struct alignas(64) Shard {
    std::mutex mutex;
    source::Arena arena;
    llvm::DenseMap<uint64_t, llvm::TinyPtrVector<const Type *>> types;
    llvm::DenseMap<std::tuple<const Type *, llvm::StringRef, const Package *>, const Member *> members;
  };

  Shard &shardFor(size_t hash) { return shards[hash % shards.size()]; }

  std::array<Shard, 31> shards;
  std::atomic<uint32_t> nextId = 0;
  std::mutex packagesMutex;
  std::deque<Package> packages;
};

Context::Context() : storage(std::make_unique<Storage>()) {
  for (size_t index = 0; index < basics.size(); ++index) {
    Basic *type = create<Basic>(storage->shards[0].arena, static_cast<Kind>(index));
    type->traits = type->kind() == Kind::Invalid ? Type::HasInvalid : 0;
    basics[index] = llvm::isa<Basic>(static_cast<Type *>(type)) ? type : nullptr;
  }
  declareUniverse();
}

Context::~Context() = default;

template <class T, class... Args> T *Context::create(source::Arena &arena, Args... args) {
  T *type = arena.make<T>(args...);
  type->owner = this;
  type->number = storage->nextId.fetch_add(1, std::memory_order_relaxed);
  return type;
}

void Context::inheritTraits(Type &type) {
  forEachPart(&type, [&](const Type *part) {
    type.traits |= part->traits;
    type.parts = llvm::SaturatingAdd(type.parts, part->parts);
  });
}

template <class T, class Matches, class Fill>
const T *Context::intern(size_t hash, Matches matches, Fill fill) {
  Storage::Shard &shard = storage->shardFor(hash);
  const std::scoped_lock lock(shard.mutex);
  auto &candidates = shard.types[hash >> 1U]; // The top keys are reserved.
  for (const Type *candidate : candidates)
    if (const auto *type = llvm::dyn_cast<T>(candidate); type != nullptr && matches(*type))
      return type;
  T *type = create<T>(shard.arena);
  fill(*type, shard.arena);
  inheritTraits(*type);
  candidates.push_back(type);
  return type;
}

const Pointer *Context::pointerTo(const Type *element) {
  return intern<Pointer>(
      hash_combine(Kind::Pointer, element), [&](const Pointer &type) { return type.element == element; },
      [&](Pointer &type, source::Arena &) { type.element = element; });
}

const Slice *Context::sliceOf(const Type *element) {
  return intern<Slice>(
      hash_combine(Kind::Slice, element), [&](const Slice &type) { return type.element == element; },
      [&](Slice &type, source::Arena &) { type.element = element; });
}

const Array *Context::arrayOf(const Type *element, uint64_t length) {
  return intern<Array>(
      hash_combine(Kind::Array, element, length),
      [&](const Array &type) { return type.element == element && type.length == length; },
      [&](Array &type, source::Arena &) {
        type.element = element;
        type.length = length;
      });
}

const Map *Context::mapOf(const Type *key, const Type *element) {
  return intern<Map>(
      hash_combine(Kind::Map, key, element),
      [&](const Map &type) { return type.key == key && type.element == element; },
      [&](Map &type, source::Arena &) {
        type.key = key;
        type.element = element;
      });
}

const Chan *Context::chanOf(const Type *element, ChanDir direction) {
  return intern<Chan>(
      hash_combine(Kind::Chan, element, direction),
      [&](const Chan &type) { return type.element == element && type.direction == direction; },
      [&](Chan &type, source::Arena &) {
        type.element = element;
        type.direction = direction;
      });
}

const Struct *Context::structOf(llvm::ArrayRef<Field> fields) {
  llvm::hash_code hash = hash_combine(Kind::Struct);
  for (const Field &field : fields)
    hash = hash_combine(hash, field.name, field.type, field.tag);
  return intern<Struct>(
      hash, [&](const Struct &type) { return type.fields == fields; },
      [&](Struct &type, source::Arena &arena) {
        const llvm::MutableArrayRef<Field> kept = arena.copy(fields);
        for (Field &field : kept) {
          field.name = arena.save(field.name);
          field.tag = arena.save(field.tag);
        }
        type.fields = kept;
      });
}

const Tuple *Context::tupleOf(TypeList elements) {
  return intern<Tuple>(
      hash_combine(Kind::Tuple, elements), [&](const Tuple &type) { return type.elements == elements; },
      [&](Tuple &type, source::Arena &arena) { type.elements = arena.copy(elements); });
}

const Signature *Context::signatureOf(TypeList params, TypeList results, bool variadic) {
  return intern<Signature>(
      hash_combine(Kind::Signature, params, results),
      [&](const Signature &type) {
        return type.params == params && type.results == results && type.variadic == variadic;
      },
      [&](Signature &type, source::Arena &arena) {
        type.params = arena.copy(params);
        type.results = arena.copy(results);
        type.variadic = variadic;
      });
}

const Interface *Context::interfaceOf(llvm::ArrayRef<Method> methods, llvm::ArrayRef<Term> terms,
                                      bool restricted, bool needsComparable) {
  llvm::SmallVector<Method, 8> sorted(methods);
  llvm::sort(sorted,
             [](const Method &a, const Method &b) { return precedes(a.name, a.package, b.name, b.package); });
  llvm::hash_code hash = hash_combine(Kind::Interface);
  for (const Method &method : sorted)
    hash = hash_combine(hash, method.name, method.signature);
  for (const Term &term : terms)
    hash = hash_combine(hash, term.type);
  return intern<Interface>(
      hash,
      [&](const Interface &type) {
        return type.methods == llvm::ArrayRef(sorted) && type.terms == terms &&
               type.restricted == restricted && type.needsComparable == needsComparable;
      },
      [&](Interface &type, source::Arena &arena) {
        for (Method &method : sorted)
          method.name = arena.save(method.name);
        type.methods = arena.copy(sorted);
        type.terms = arena.copy(terms);
        type.restricted = restricted;
        type.needsComparable = needsComparable;
      });
}

const Named *Context::declareNamed(const TypeName &object, TypeList outerParams) {
  Storage::Shard &shard = storage->shardFor(llvm::hash_value(&object));
  const std::scoped_lock lock(shard.mutex);
  auto *type = create<Named>(shard.arena);
  type->object = &object;
  type->outerArgs = shard.arena.copy(outerParams);
  inheritTraits(*type);
  return type;
}

TypeParam *Context::declareTypeParam(const TypeName &object, unsigned index) {
  Storage::Shard &shard = storage->shardFor(llvm::hash_value(&object));
  const std::scoped_lock lock(shard.mutex);
  auto *type = create<TypeParam>(shard.arena);
  type->object = &object;
  type->index = index;
  type->traits = Type::HasTypeParams;
  return type;
}

const Named *Context::instantiate(const Named *origin, TypeList typeArgs, TypeList outerArgs) {
  if (typeArgs.empty() && outerArgs == origin->outerArgs)
    return origin;
  return intern<Named>(
      hash_combine(origin, typeArgs, outerArgs),
      [&](const Named &type) {
        return type.origin == origin && type.typeArgs == typeArgs && type.outerArgs == outerArgs;
      },
      [&](Named &type, source::Arena &arena) {
        admitInstance(*origin->object, typeArgs, origin->instanceCount++);
        type.object = origin->object;
        type.origin = origin;
        type.typeArgs = arena.copy(typeArgs);
        type.outerArgs = arena.copy(outerArgs);
      });
}

Package &Context::newPackage(llvm::StringRef path) {
  const std::scoped_lock lock(storage->packagesMutex);
  Package &package = storage->packages.emplace_back();
  package.path = path;
  return package;
}

const Layout *Context::keep(const Type &type, Layout layout) {
  Storage::Shard &shard = storage->shardFor(type.id());
  const std::scoped_lock lock(shard.mutex);
  layout.offsets = shard.arena.copy(layout.offsets);
  return shard.arena.make<Layout>(layout);
}

const Member *Context::recall(const Type *type, llvm::StringRef name, const Package *package) {
  Storage::Shard &shard = storage->shardFor(type->id());
  const std::scoped_lock lock(shard.mutex);
  return shard.members.lookup({type, name, package});
}

const Member *Context::remember(const Type *type, Member member) {
  Storage::Shard &shard = storage->shardFor(type->id());
  const std::scoped_lock lock(shard.mutex);
  member.path = shard.arena.copy(member.path);
  return shard.members[{type, member.name, member.package}] = shard.arena.make<Member>(member);
}

void forEachPart(const Type *type, llvm::function_ref<void(const Type *)> visit) {
  const auto visitAll = [&](TypeList first, TypeList second) {
    llvm::for_each(first, visit);
    llvm::for_each(second, visit);
  };
  llvm::TypeSwitch<const Type *>(type)
      .Case<Pointer, Slice, Array, Chan>([&](const auto *t) { visit(t->element); })
      .Case([&](const Map *t) { visitAll(t->key, t->element); })
      .Case([&](const Tuple *t) { visitAll(t->elements, {}); })
      .Case([&](const Signature *t) { visitAll(t->params, t->results); })
      .Case([&](const Named *t) { visitAll(t->outerArgs, t->typeArgs); })
      .Case([&](const Struct *t) {
        for (const Field &field : t->fields)
          visit(field.type);
      })
      .Case([&](const Interface *t) {
        for (const Method &method : t->methods)
          visit(method.signature);
        for (const Term &term : t->terms)
          visit(term.type);
      });
}

} // namespace lowgo::types
