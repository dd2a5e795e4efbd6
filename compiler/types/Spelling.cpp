// The three spellings of a type: for messages, for reflect, and for the linker.
#include "types/Context.h"
#include "types/Quote.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/SaveAndRestore.h>

namespace lowgo::types {
namespace {

enum class Style : uint8_t {
  Message,
  Reflect,
  Link, ///< Also how reflect spells the type arguments in a name.
};

class Speller {
public:
  explicit Speller(Style style, const diagnostics::Wording &wording = {}) : style(style), wording(wording) {}

  std::string spell(const Type *type) {
    write(type);
    return std::move(text);
  }

private:
  static constexpr size_t longestMessage = 1000;

  template <class... Parts> void emit(Parts... parts) { (write(parts), ...); }
  void write(llvm::StringRef part) { text += part; }

  void write(const Type *type) {
    if (style == Style::Message && text.size() > longestMessage)
      return write(text.ends_with("…") ? "" : "…");
    llvm::TypeSwitch<const Type *>(type)
        .Case([&](const Basic *t) { writeBasic(*t); })
        .Case([&](const Pointer *t) { emit("*", t->element); })
        .Case([&](const Slice *t) { writeSequence("", t->element); })
        .Case([&](const Array *t) { writeSequence(std::to_string(t->length), t->element); })
        .Case([&](const Map *t) { emit("map[", t->key, "]", t->element); })
        .Case([&](const Chan *t) { writeChan(*t); })
        .Case([&](const Tuple *t) { writeTuple(t->elements, false); })
        .Case([&](const Signature *t) { writeFunction("func", *t); })
        .Case([&](const Struct *t) { writeStruct(*t); })
        .Case([&](const Interface *t) { writeInterface(*t); })
        .Case([&](const TypeParam *t) { emit(t->object->name); })
        .Case([&](const Named *t) { writeNamed(*t); });
  }

  void writeList(TypeList types, llvm::StringRef separator) {
    llvm::ListSeparator between(separator);
    for (const Type *type : types)
      emit(llvm::StringRef(between), type);
  }

  void writeBasic(const Basic &type) {
    if (type.kind() == Kind::Uint8 && wording.saysByte)
      emit("byte");
    else if (type.kind() == Kind::Int32 && wording.saysRune)
      emit("rune");
    else
      emit(type.name());
  }

  /// Types do not keep the aliases that they were written with, but nearly everyone writes []byte.
  void writeSequence(llvm::StringRef length, const Type *element) {
    emit("[", length, "]");
    if (style == Style::Message && element->kind() == Kind::Uint8)
      emit("byte");
    else
      emit(element);
  }

  void writeChan(const Chan &chan) {
    const auto *inner = llvm::dyn_cast<Chan>(chan.element);
    if (!chan.canSend())
      emit("<-chan ", chan.element);
    else if (!chan.canReceive())
      emit("chan<- ", chan.element);
    else if (inner != nullptr && !inner->canSend())
      emit("chan (", chan.element, ")");
    else
      emit("chan ", chan.element);
  }

  void writeTuple(TypeList types, bool variadic) {
    emit("(");
    writeList(types.drop_back(variadic ? 1 : 0), ", ");
    if (variadic)
      emit(types.size() > 1 ? ", ..." : "...", llvm::cast<Slice>(types.back())->element);
    emit(")");
  }

  void writeFunction(llvm::StringRef name, const Signature &signature) {
    emit(name);
    writeTuple(signature.params, signature.variadic);
    emit(signature.results.empty() ? "" : " ");
    if (signature.results.size() == 1)
      emit(signature.results.front());
    else if (!signature.results.empty())
      writeTuple(signature.results, false);
  }

  void writeQualifier(const Package *package) {
    if (package != nullptr && (style != Style::Message || package->path != wording.homePackage))
      emit(llvm::StringRef(style == Style::Link ? package->path : package->name), ".");
  }

  /// Begins an item between braces.
  void writeSeparator(bool &isFirst) {
    emit(std::exchange(isFirst, false) ? (style == Style::Message ? "" : " ") : "; ");
  }
  void openBrace(llvm::StringRef keyword) { emit(keyword, style == Style::Message ? "{" : " {"); }
  void closeBrace(bool isEmpty) { emit(isEmpty || style == Style::Message ? "}" : " }"); }

  /// Whether an embedded field's name follows from its type. Through an alias, it need not.
  static bool isNamedAfterType(const Field &field) {
    const auto *named = llvm::dyn_cast<Named>(withoutPointer(field.type));
    return named != nullptr && named->object->name == field.name && named->typeArgs.empty() &&
           (field.package == nullptr || field.package == named->object->package);
  }

  void writeStruct(const Struct &record) {
    openBrace("struct");
    bool isFirst = true;
    for (const Field &field : record.fields) {
      writeSeparator(isFirst);
      if (!field.embedded || (style == Style::Link && !isNamedAfterType(field))) {
        writeQualifier(style == Style::Link ? field.package : nullptr);
        emit(field.name, field.embedded ? " = " : " ");
      }
      emit(field.type);
      if (!field.tag.empty())
        emit(" ", quote(field.tag));
    }
    closeBrace(isFirst);
  }

  void writeInterface(const Interface &interface) {
    if (style == Style::Message && interface.isEmpty())
      return emit("any");
    openBrace("interface");
    bool isFirst = true;
    if (interface.needsComparable) {
      writeSeparator(isFirst);
      emit("comparable");
    }
    if (interface.restricted)
      writeSeparator(isFirst);
    llvm::ListSeparator bar(" | ");
    for (const Term &term : interface.terms)
      emit(llvm::StringRef(bar), term.tilde ? "~" : "", term.type);
    for (const Method &method : interface.methods) {
      writeSeparator(isFirst);
      writeQualifier(method.package);
      writeFunction(method.name, *method.signature);
    }
    closeBrace(isFirst);
  }

  void writeNamed(const Named &named) {
    writeQualifier(named.object->package);
    emit(named.object->name);
    const TypeList outerArgs = style == Style::Message ? TypeList() : named.outerArgs;
    if (!outerArgs.empty() || !named.typeArgs.empty()) {
      const llvm::SaveAndRestore inner(style, style == Style::Message ? style : Style::Link);
      emit("[");
      writeList(outerArgs, ",");
      emit(outerArgs.empty() || named.typeArgs.empty() ? "" : ";");
      writeList(named.typeArgs, style == Style::Message ? ", " : ",");
      emit("]");
    }
    if (style == Style::Link && named.object->localIndex != 0)
      emit("·", std::to_string(named.object->localIndex));
  }

  Style style;
  diagnostics::Wording wording;
  std::string text;
};

} // namespace

std::string describe(const Type *type, const diagnostics::Wording &wording) {
  return Speller(Style::Message, wording).spell(type);
}

std::string reflectString(const Type *type) { return Speller(Style::Reflect).spell(type); }
std::string linkName(const Type *type) { return Speller(Style::Link).spell(type); }

} // namespace lowgo::types
