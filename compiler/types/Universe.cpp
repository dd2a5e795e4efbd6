// The predeclared names, and package unsafe.
#include "syntax/Characters.h"
#include "types/Context.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace lowgo::types {
namespace {

template <class T> T *declare(Package &package, llvm::StringRef name, const Type *type) {
  T *object = package.arena.make<T>();
  object->name = name;
  object->type = type;
  object->package = package.path.empty() ? nullptr : &package;
  package.scope[name] = object;
  return object;
}

/// `names` are in the order of syntax::Builtin, from `first`.
void declareBuiltins(Package &package, syntax::Builtin first, llvm::ArrayRef<llvm::StringRef> names) {
  for (const auto [index, name] : llvm::enumerate(names))
    declare<Builtin>(package, name, nullptr)->id =
        static_cast<syntax::Builtin>(static_cast<size_t>(first) + index);
}

} // namespace

bool isExported(llvm::StringRef name) {
  if (name.empty())
    return false;
  return llvm::isASCII(name.front()) ? llvm::isUpper(name.front())
                                     : syntax::isUpper(syntax::decodeUtf8(name).value);
}

llvm::StringRef Basic::name() const {
  // clang-format off
  static constexpr auto names = std::to_array<llvm::StringRef>({
      "invalid type", "bool", "int", "int8", "int16", "int32", "int64",
      "uint", "uint8", "uint16", "uint32", "uint64", "uintptr", "float32", "float64", "complex64", "complex128",
      "", "", "", "", "", "", "", "string", "", "unsafe.Pointer",
      "untyped bool", "untyped int", "untyped rune", "untyped float", "untyped complex", "untyped string",
      "untyped nil",
  });
  // clang-format on
  static_assert(names.size() == static_cast<size_t>(Kind::Tuple));
  return names[static_cast<size_t>(kind())];
}

void Context::declareUniverse() {
  universe = &newPackage("");
  for (const Basic *type : basics)
    if (type != nullptr && type->kind() != Kind::Invalid && type->kind() < Kind::UnsafePointer)
      declare<TypeName>(*universe, type->name(), type);
  anyType = interfaceOf({});
  declare<TypeName>(*universe, "any", anyType)->isAlias = true;
  declare<TypeName>(*universe, "byte", basic(Kind::Uint8))->isAlias = true;
  declare<TypeName>(*universe, "rune", basic(Kind::Int32))->isAlias = true;
  predeclared("byte")->spellings = SpeltByte;
  predeclared("uint8")->spellings = SpeltUint8;
  predeclared("rune")->spellings = SpeltRune;
  predeclared("int32")->spellings = SpeltInt32;

  const auto declareInterface = [&](llvm::StringRef name, const Interface *underlying) {
    auto *object = declare<TypeName>(*universe, name, nullptr);
    const Named *type = declareNamed(*object);
    type->setUnderlying(underlying);
    object->type = type;
    return type;
  };
  errorType = declareInterface("error",
                               interfaceOf(Method{"Error", nullptr, signatureOf({}, {basic(Kind::String)})}));
  declareInterface("comparable", interfaceOf({}, {}, /*restricted=*/false, /*needsComparable=*/true));

  declare<Const>(*universe, "true", basic(Kind::UntypedBool))->value = Constant::ofBool(true);
  declare<Const>(*universe, "false", basic(Kind::UntypedBool))->value = Constant::ofBool(false);
  declare<Const>(*universe, "iota", basic(Kind::UntypedInt)); // The checker knows its value.
  declare<Nil>(*universe, "nil", basic(Kind::UntypedNil));
  declareBuiltins(*universe, syntax::Builtin::Append,
                  {"append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make",
                   "max", "min", "new", "panic", "print", "println", "real", "recover"});

  unsafe = &newPackage("unsafe");
  unsafe->name = "unsafe";
  declare<TypeName>(*unsafe, "Pointer", basic(Kind::UnsafePointer));
  declareBuiltins(*unsafe, syntax::Builtin::Add,
                  {"Add", "Alignof", "Offsetof", "Sizeof", "Slice", "SliceData", "String", "StringData"});
}

} // namespace lowgo::types
