// Strings as Go literals.
#include "types/Quote.h"

#include "syntax/Characters.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

namespace lowgo::types {

std::string quote(llvm::StringRef text) {
  const auto hex = [](uint32_t value, unsigned digits) { return llvm::utohexstr(value, true, digits); };
  std::string result = "\"";
  while (!text.empty()) {
    const syntax::Rune rune = syntax::decodeUtf8(text);
    const size_t named = llvm::StringRef("\a\b\f\n\r\t\v\\\"").find(text.front());
    if (named != llvm::StringRef::npos)
      result += {'\\', "abfnrtv\\\""[named]};
    else if (rune.fault == nullptr && llvm::sys::unicode::isPrintable(rune.value))
      result += text.take_front(rune.bytes);
    else if (rune.bytes == 1)
      result += "\\x" + hex(text.bytes_begin()[0], 2);
    else
      result += rune.value <= UINT16_MAX ? "\\u" + hex(rune.value, 4) : "\\U" + hex(rune.value, 8);
    text = text.drop_front(rune.bytes);
  }
  return result + '"';
}

} // namespace lowgo::types
