#include "inspect/Terminal.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/WithColor.h>

namespace lowgo::inspect {

std::string Terminal::spell(const ir::Place &place) const {
  llvm::StringRef file = place.file;
  file.consume_front(folderPrefix);
  return llvm::formatv("{0}:{1}:{2}", file, place.line, place.column);
}

void Terminal::printAt(const ir::Place &place, llvm::StringRef label, llvm::StringRef text,
                       llvm::raw_ostream::Colors color) {
  write(spell(place) + ": ");
  {
    const llvm::WithColor highlight(out, color, /*Bold=*/true);
    write(label);
  }
  printLine(": " + text);
  printIndented(place.source);
}

void Terminal::printLine(const llvm::Twine &text) {
  write(text.str());
  out << '\n';
}

/// Control characters are shown as Go would escape them.
void Terminal::write(llvm::StringRef text) {
  std::wstring letters;
  llvm::ConvertUTF8toWide(ir::validText(text), letters);
  std::wstring shown;
  for (const wchar_t letter : letters) {
    if (letter == '\t' || llvm::sys::unicode::isPrintable(letter))
      shown += letter;
    else
      llvm::append_range(shown, llvm::formatv("\\u{0:x-4}", static_cast<unsigned>(letter)).str());
  }
  std::string bytes;
  llvm::convertWideToUTF8(shown, bytes);
  out << bytes;
}

} // namespace lowgo::inspect
