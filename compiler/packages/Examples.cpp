#include "packages/Examples.h"

#include "llvm/ADT/StringExtras.h"

namespace lowgo::packages {
namespace {

using llvm::StringRef;

/// `code` starts with a string or rune literal.
StringRef skipLiteral(StringRef code) {
  size_t end = 1;
  while (end < code.size() && code[end] != code[0])
    end += code[end] == '\\' && code[0] != '`' ? 2 : 1;
  return code.substr(end + 1);
}

/// Whether what follows `//` is meant for a tool, as `go:noinline` and `nolint:lll` are.
bool isDirective(StringRef comment) {
  const auto isWordCharacter = [](char c) { return llvm::isLower(c) || llvm::isDigit(c); };
  const StringRef word = comment.take_while(isWordCharacter);
  StringRef rest = comment.drop_front(word.size());
  if (rest.starts_with(" "))
    return llvm::is_contained({"line", "extern", "export"}, word);
  return !word.empty() && rest.consume_front(":") && !rest.take_while(isWordCharacter).empty();
}

/// Of several blank lines in a row, one is kept.
void appendLines(std::string &text, StringRef comment) {
  for (StringRef line : llvm::split(comment, '\n'))
    if (line = line.rtrim(" \t\r"); !line.empty() || !text.ends_with("\n\n"))
      text += line.str() + "\n";
}

/// The text of the last run of comments that have neither code nor a blank line between them.
std::string lastComment(StringRef code) {
  std::string text;
  bool followsComment = false;
  bool isOnLineOfCode = false;
  while (!code.empty()) {
    StringRef space = code.take_while(llvm::isSpace);
    code = code.drop_front(space.size());
    bool isLine = code.consume_front("//");
    if (!isLine && !code.consume_front("/*")) {
      code = code.find_first_of("\"'`") == 0 ? skipLiteral(code) : code.substr(1);
      followsComment = false;
      isOnLineOfCode = true;
      continue;
    }
    // The comments at the end of a line of code stand alone.
    if (!followsComment || space.count('\n') > (isOnLineOfCode ? 0 : 1))
      text.clear();
    followsComment = true;
    isOnLineOfCode &= !space.contains('\n');
    StringRef comment = code.take_front(code.find(isLine ? "\n" : "*/"));
    code = code.substr(comment.size() + (isLine ? 0 : 2));
    if (!isLine || comment.consume_front(" ") || !isDirective(comment))
      appendLines(text, comment);
  }
  return text;
}

} // namespace

std::optional<ExampleOutput> expectedOutput(const source::File &file, const syntax::FuncDecl &example) {
  const syntax::Function &function = example.function;
  if (!function.body || !function.signature->params.empty() || !function.signature->results.empty() ||
      !example.typeParams.empty())
    return std::nullopt;
  std::string comment = lastComment(
      file.text().slice(file.offsetOf(function.bodyPos), file.offsetOf(function.body->rightBrace)));
  StringRef text = StringRef(comment).ltrim();
  bool isUnordered = text.consume_front_insensitive("unordered ");
  if (!text.consume_front_insensitive("output:"))
    return std::nullopt;
  text = text.ltrim(' ');
  text.consume_front("\n");
  return ExampleOutput{text.str(), isUnordered};
}

} // namespace lowgo::packages
