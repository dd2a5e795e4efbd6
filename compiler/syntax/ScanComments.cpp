// Comments, and the //go: and //line directives in them.
#include "syntax/Scanner.h"

#include <llvm/ADT/StringExtras.h>

namespace lowgo::syntax {
namespace {

using diagnostics::Error;

constexpr Error<> unterminatedComment{"unterminated-comment", "this comment has no */"};
constexpr Error<llvm::StringRef> directiveAfterCode{"directive-after-code",
                                                    "//go:{0} needs a line of its own"};
constexpr Error<llvm::StringRef> invalidLineDirective{"invalid-line-directive",
                                                      "invalid line or column number in line directive: {0}"};

constexpr uint64_t maxLineNumber = 1U << 30U;

} // namespace

/// Starts after the slashes, and leaves the newline.
void Scanner::scanLineComment() {
  const char *start = cursor - 2;
  llvm::StringRef comment = rest().substr(0, rest().find('\n'));
  cursor = comment.end();
  if (isRescan)
    return;
  if (comment.consume_front("go:")) {
    const llvm::StringRef before = llvm::StringRef(begin, start - begin).rtrim(" \t\r");
    addGoDirective(comment.rtrim(), before.empty() || before.back() == '\n');
  } else if (comment.consume_front("line ") && (start == begin || start[-1] == '\n') && cursor != end) {
    addLineDirective(comment.rtrim('\r'), cursor + 1);
  }
}

/// Starts after the opening. Returns whether the comment spans lines.
bool Scanner::scanBlockComment() {
  const size_t length = rest().find("*/");
  if (length == llvm::StringRef::npos) {
    fail(posOf(cursor - 2), unterminatedComment);
    cursor = end;
    return false;
  }
  llvm::StringRef comment = rest().take_front(length);
  cursor += length + 2;
  if (comment.consume_front("line ") && !isRescan)
    addLineDirective(comment, cursor);
  return comment.contains('\n');
}

/// `comment` is what follows "//go:".
void Scanner::addGoDirective(llvm::StringRef comment, bool startsLine) {
  const llvm::StringRef verb = comment.take_until(llvm::isSpace);
  const Directive directive{posOf(comment.begin() - 3), verb, comment.substr(verb.size()).ltrim()};
  if (!startsLine)
    diagnostics.report(directive.pos, directiveAfterCode, verb);
  else if (verb == "linkname" || verb == "debug" || (verb.starts_with("cgo_") && verb != "cgo_unsafe_args"))
    file.directives.push_back(directive);
  else
    pending.push_back(directive);
}

/// `arguments` is `file:line` or `file:line:column`. Without a colon it is an ordinary comment.
void Scanner::addLineDirective(llvm::StringRef arguments, const char *appliesFrom) {
  if (!arguments.contains(':'))
    return;
  auto [name, last] = arguments.rsplit(':');
  uint64_t line = 0;
  uint64_t column = 0;
  if (last.getAsInteger(10, line) || line == 0 || line > maxLineNumber)
    return fail(posOf(last.empty() ? arguments.end() : last.begin()), invalidLineDirective, last);
  const auto [shorterName, middle] = name.rsplit(':');
  if (uint64_t number = 0; !middle.getAsInteger(10, number)) {
    if (number == 0 || number > maxLineNumber)
      return fail(posOf(middle.begin()), invalidLineDirective, middle);
    name = shorterName;
    column = std::exchange(line, number);
  }
  file.source->addLineDirective(posOf(appliesFrom),
                                {name, static_cast<unsigned>(line), static_cast<unsigned>(column)});
}

} // namespace lowgo::syntax
