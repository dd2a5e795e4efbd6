// Expressions as Go text, for messages.
#include "syntax/Print.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/TypeSwitch.h>

namespace lowgo::syntax {
namespace {

class ExprPrinter {
public:
  std::string print(const Expr &expr) {
    write(&expr);
    if (text.size() > longestText)
      text = llvm::StringRef(text).take_front(longestText).str() + "…";
    return text;
  }

private:
  static constexpr size_t longestText = 200;
  static constexpr unsigned deepest = 50;

  template <class... Parts> void emit(Parts... parts) { (write(parts), ...); }

  void write(llvm::StringRef part) { text += part.take_front(longestText); }

  template <class T> void writeList(List<T> items, llvm::StringRef separator) {
    llvm::ListSeparator between(separator);
    for (const T *item : items.take_front(longestText))
      emit(llvm::StringRef(between), item);
  }
  template <class T> void write(List<T> items) { writeList(items, ", "); }

  void write(const Field *field) { emit(field->name, field->name != nullptr ? " " : "", field->typeExpr); }

  void write(const FuncType *signature) {
    emit("func(", signature->params, ")");
    if (signature->results.size() == 1 && signature->results[0]->name == nullptr)
      emit(" ", signature->results);
    else if (!signature->results.empty())
      emit(" (", signature->results, ")");
  }

  void write(const Expr *expr) {
    if (expr == nullptr || text.size() > longestText)
      return;
    if (++depth > deepest)
      emit("…");
    else
      writeNode(expr);
    --depth;
  }

  void writeNode(const Expr *expr) {
    llvm::TypeSwitch<const Expr *>(expr)
        .Case([&](const Name *n) { emit(n->text); })
        .Case([&](const BasicLit *n) { emit(n->text.split('\n').first, n->text.contains('\n') ? "…`" : ""); })
        .Case([&](const CompositeLit *n) { emit(n->typeExpr, n->elements.empty() ? "{}" : "{…}"); })
        .Case([&](const KeyValue *n) { emit(n->key, ": ", n->value); })
        .Case([&](const FuncLit *n) { emit(n->function.signature, " {…}"); })
        .Case([&](const ParenExpr *n) { emit("(", n->inner, ")"); })
        .Case([&](const SelectorExpr *n) { emit(n->operand, ".", n->name); })
        .Case([&](const IndexExpr *n) { emit(n->operand, "[", n->indices, "]"); })
        .Case([&](const SliceExpr *n) {
          emit(n->operand, "[", n->low, ":", n->high, n->max != nullptr ? ":" : "", n->max, "]");
        })
        .Case([&](const AssertExpr *n) {
          emit(n->operand, ".(", n->typeExpr, n->typeExpr != nullptr ? ")" : "type)");
        })
        .Case([&](const UnaryExpr *n) { emit(spelling(n->op), n->operand); })
        .Case([&](const BinaryExpr *n) { emit(n->left, " ", spelling(n->op), " ", n->right); })
        .Case([&](const CallExpr *n) { emit(n->callee, "(", n->args, n->hasDots ? "...)" : ")"); })
        .Case([&](const ArrayType *n) {
          emit("[", n->length, n->length != nullptr ? "]" : "...]", n->element);
        })
        .Case([&](const SliceType *n) { emit("[]", n->element); })
        .Case([&](const DotsType *n) { emit("...", n->element); })
        .Case([&](const StructType *n) { writeBraced("struct", n->fields); })
        .Case([&](const InterfaceType *n) { emit(n->elements.empty() ? "interface{}" : "interface{…}"); })
        .Case([&](const FuncType *n) { write(n); })
        .Case([&](const MapType *n) { emit("map[", n->key, "]", n->element); })
        .Case([&](const ChanType *n) {
          emit(n->direction == ChanDir::Receive ? "<-" : "",
               n->direction == ChanDir::Send ? "chan<- " : "chan ", n->element);
        });
  }

  void writeBraced(llvm::StringRef keyword, List<Field> fields) {
    emit(keyword, "{");
    writeList(fields, "; ");
    emit("}");
  }

  std::string text;
  unsigned depth = 0;
};

} // namespace

std::string toText(const Expr &expr) { return ExprPrinter().print(expr); }

} // namespace lowgo::syntax
