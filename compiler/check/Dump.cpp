// The syntax tree with what the checker found.
#include "check/Check.h"
#include "check/Vocabulary.h"

#include <llvm/Support/raw_ostream.h>

namespace lowgo::check {
namespace {

StringRef kindOf(const Object &object) {
  constexpr std::array names{"const", "var", "func", "type", "package", "builtin", "nil"};
  return names[static_cast<size_t>(object.kind)];
}

void annotate(llvm::raw_ostream &out, const Expr &expr, StringRef home) {
  const auto *name = dyn_cast<Name>(&expr);
  const Object *object = name != nullptr ? name->object : nullptr;
  if (object != nullptr)
    out << (object->pos == name->pos ? " declares " : " ") << kindOf(*object);
  if (name != nullptr && !name->typeArgs.empty())
    llvm::interleave(name->typeArgs, out << " with ", [&](TypeRef arg) { out << describe(arg, home); }, ", ");
  if (const auto *selector = dyn_cast<SelectorExpr>(&expr))
    out << std::array{" qualified", " field", " method",
                      " method expression"}[static_cast<size_t>(selector->selection)];
  if (const TypeRef type = expr.type != nullptr || object == nullptr ? expr.type : object->type)
    out << ": " << describe(type, home);
  if (expr.constant != nullptr)
    out << " = " << expr.constant->toText();
  if (expr.commaOk)
    out << ", ok";
}

} // namespace

bool dumpTypedTree(llvm::raw_ostream &out, const Package &package, StringRef function) {
  bool found = false;
  for (const std::unique_ptr<File> &file : package.files)
    found |= dumpTree(out, *file, function, [&](const Node &node) {
      if (const auto *expr = dyn_cast<Expr>(&node))
        annotate(out, *expr, package.path);
    });
  return found;
}

} // namespace lowgo::check
