#include "ir/Names.h"

#include "types/Object.h"

namespace lowgo::ir {

namespace {

/// What may stand before an import path in a symbol.
constexpr llvm::StringLiteral delimiters = "()[]{},;* ";
/// The number of a type that is declared in a function follows this.
constexpr llvm::StringLiteral localTypeMark = "·";

void eraseAll(std::string &text, llvm::StringRef part) {
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at))
    text.erase(at, part.size());
}

/// Leaves out what people may or may not write.
std::string plain(llvm::StringRef name) {
  std::string text = shortName(name);
  for (const llvm::StringRef optional : {"[...]", "(", ")", "*", " "})
    eraseAll(text, optional);
  return text;
}

bool isInOrAround(llvm::StringRef name, llvm::StringRef wanted) {
  return name.consume_front(wanted) && (name.empty() || name.front() == '.' || name.front() == '-');
}

/// Without the package's name before the function and before its type arguments.
std::string unqualified(llvm::StringRef name, const std::string &qualifier) {
  name.consume_front(qualifier);
  std::string text = name.str();
  for (size_t at = text.find(qualifier); at != std::string::npos; at = text.find(qualifier, at + 1))
    if (at > 0 && delimiters.contains(text[at - 1]))
      text.erase(at, qualifier.size());
  return text;
}

} // namespace

std::string shortName(llvm::StringRef symbol) {
  std::string text;
  while (!symbol.empty()) {
    if (symbol.consume_front(localTypeMark))
      symbol = symbol.ltrim("0123456789");
    else if (symbol.consume_front("/"))
      text.resize(text.find_last_of(delimiters) + 1);
    else
      text += std::exchange(symbol, symbol.drop_front()).front();
  }
  return text;
}

bool matchesFilter(const Function &function, llvm::StringRef filter) {
  if (filter.empty())
    return true;
  const std::string wanted = plain(filter);
  const std::string package = shortName(symbolPrefix(function.package->path));
  return llvm::any_of(std::array{plain(function.name), plain(function.symbol)}, [&](const std::string &name) {
    // The package's name alone selects nothing, since `main` means the function.
    return (wanted != package && isInOrAround(name, wanted)) ||
           isInOrAround(unqualified(name, package + "."), wanted);
  });
}

} // namespace lowgo::ir
