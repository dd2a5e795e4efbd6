// Attaching //go: directives to the declarations after them. Unknown directives belong to other tools.
#include "syntax/Characters.h"
#include "syntax/Parser.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include <optional>

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<llvm::StringRef, llvm::StringRef> misplacedDirective{"misplaced-directive",
                                                                     "//go:{0} belongs just before {1}"};
constexpr Error<> malformedEmbed{"malformed-embed",
                                 "//go:embed takes one or more patterns, bare or in quotes"};

std::optional<Pragma> pragmaOf(llvm::StringRef verb) {
  return llvm::StringSwitch<std::optional<Pragma>>(verb)
      .Case("noinline", Pragma::NoInline)
      .Case("nosplit", Pragma::NoSplit)
      .Case("noescape", Pragma::NoEscape)
      .Case("lowgo_inline", Pragma::Inline)
      .Case("lowgo_wrapper", Pragma::Wrapper)
      .Case("norace", Pragma::NoRace)
      .Case("nocheckptr", Pragma::NoCheckPtr)
      .Case("nointerface", Pragma::NoInterface)
      .Case("uintptrescapes", Pragma::UintptrEscapes)
      .Case("uintptrkeepalive", Pragma::UintptrKeepAlive)
      .Case("cgo_unsafe_args", Pragma::CgoUnsafeArgs)
      .Case("registerparams", Pragma::RegisterParams)
      .Cases({"systemstack", "nowritebarrier", "nowritebarrierrec", "yeswritebarrierrec"},
             Pragma::RuntimeOnly)
      .Default(std::nullopt);
}

/// Removes the first pattern, bare or quoted, from `text`. Gives nothing if it is malformed.
std::optional<std::string> takePattern(llvm::StringRef &text) {
  const char quote = text.front();
  const bool isQuoted = quote == '"' || quote == '`';
  size_t length = isQuoted ? 1 : text.take_until(llvm::isSpace).size();
  if (isQuoted) {
    while (length < text.size() && text[length] != quote)
      length += quote == '"' && text[length] == '\\' ? 2 : 1;
    if (++length > text.size() || (length < text.size() && !llvm::isSpace(text[length])))
      return std::nullopt;
  }
  const llvm::StringRef pattern = text.take_front(length);
  text = text.substr(length).ltrim();
  return isQuoted ? unquote(pattern) : pattern.str();
}

} // namespace

void Parser::takeBuildConstraint() {
  std::erase_if(scanner.pending, [&](const Directive &directive) {
    if (directive.verb == "build" && file.buildConstraint.empty())
      file.buildConstraint = directive.arguments;
    return directive.verb == "build";
  });
}

PragmaSet Parser::takePragmas() {
  PragmaSet pragmas;
  std::erase_if(scanner.pending, [&](const Directive &directive) {
    const std::optional<Pragma> pragma = pragmaOf(directive.verb);
    if (pragma) {
      pragmas.add(*pragma);
      file.funcDirectives.push_back(directive);
    }
    return pragma.has_value();
  });
  return pragmas;
}

llvm::ArrayRef<EmbedPattern> Parser::takeEmbeds() {
  llvm::SmallVector<EmbedPattern> patterns;
  std::erase_if(scanner.pending, [&](const Directive &directive) {
    if (directive.verb != "embed")
      return false;
    llvm::StringRef text = directive.arguments;
    do {
      const std::optional<std::string> pattern = text.empty() ? std::nullopt : takePattern(text);
      if (!pattern) {
        diagnostics.report(directive.pos, malformedEmbed);
        break;
      }
      patterns.push_back({directive.pos, file.arena.save(*pattern)});
    } while (!text.empty());
    return true;
  });
  return file.arena.copy(patterns);
}

void Parser::rejectPendingDirectives() {
  for (const Directive &directive : scanner.pending) {
    if (directive.verb == "build")
      diagnostics.report(directive.pos, misplacedDirective, directive.verb, "the package clause");
    else if (directive.verb == "embed")
      diagnostics.report(directive.pos, misplacedDirective, directive.verb, "a package-level variable");
    else if (pragmaOf(directive.verb))
      diagnostics.report(directive.pos, misplacedDirective, directive.verb, "a function declaration");
  }
  scanner.pending.clear();
}

} // namespace lowgo::syntax
