// The ways in which editors save text, for every kind of file that lowgo reads.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace lowgo::source {

inline llvm::StringRef withoutByteOrderMark(llvm::StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  return text;
}

/// Without a byte-order mark, the zero halves of the first two characters give it away.
inline bool isUtf16(llvm::StringRef text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return true;
  return text.size() >= 4 && (text[0] == 0) != (text[1] == 0) && (text[0] == 0 ? text[2] : text[3]) == 0;
}

/// One newline at the very end, as some editors add, makes no difference.
inline bool endsLinesInCarriageReturns(llvm::StringRef text) {
  text = text.rtrim("\r\n");
  return !text.contains('\n') && text.contains('\r');
}

} // namespace lowgo::source
