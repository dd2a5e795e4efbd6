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

/// The text of the last run of comments that have neither code nor a blank line between them.
std::string lastComment(StringRef code) {
  std::string text;
  bool continues = false;
  bool followsCode = false;
  while (!code.empty()) {
    StringRef space = code.take_while(llvm::isSpace);
    code = code.drop_front(space.size());
    bool isLine = code.consume_front("//");
    if (!isLine && !code.consume_front("/*")) {
      code = code.find_first_of("\"'`") == 0 ? skipLiteral(code) : code.substr(1);
      continues = false;
      followsCode = true;
      continue;
    }
    if (!continues || space.count('\n') > 1)
      text.clear();
    StringRef comment = code.take_front(code.find(isLine ? "\n" : "*/"));
    code = code.substr(comment.size() + (isLine ? 0 : 2));
    if (isLine)
      comment.consume_front(" ");
    for (StringRef line : llvm::split(comment, '\n'))
      if (!line.trim().empty() || !text.ends_with("\n\n"))
        text += line.rtrim().str() + "\n";
    // A comment at the end of a line of code stands alone.
    continues = !followsCode || space.contains('\n');
    followsCode = false;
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
