// Collecting, ordering and printing errors.
#include "diagnostics/Diagnostics.h"

#include "diagnostics/Crash.h"
#include "source/FileSet.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/raw_ostream.h>

namespace lowgo::diagnostics {
namespace {

/// How much of a long line is shown on each side of the caret.
constexpr size_t contextBytes = 120;

/// `text` without what a terminal would act on or could not show.
std::string printable(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const llvm::StringRef character = text.take_front(llvm::getNumBytesForUTF8(text.front()));
    const bool shows = character == "\t" || llvm::sys::unicode::columnWidthUTF8(character) >= 0;
    result += shows ? character : "?";
    text = text.drop_front(shows ? character.size() : 1);
  }
  return result;
}

void printExcerpt(llvm::raw_ostream &out, const source::File &file, source::Pos pos) {
  const llvm::StringRef line = file.lineAt(pos);
  const size_t column = file.locatePhysically(pos).column - 1;
  const llvm::StringRef left = line.take_front(column);
  const llvm::StringRef right = line.substr(column);
  const std::string before =
      (left.size() > contextBytes ? "..." : "") + printable(left.take_back(contextBytes));
  out << before << printable(right.take_front(contextBytes))
      << (right.size() > contextBytes ? "...\n" : "\n");
  llvm::ListSeparator tab("\t");
  for (const llvm::StringRef run : llvm::split(before, '\t'))
    (out << tab).indent(std::max(0, llvm::sys::unicode::columnWidthUTF8(run)));
  out << "^\n";
}

void printMessage(llvm::raw_ostream &out, const source::File *file, source::Pos pos, llvm::StringRef message,
                  llvm::StringRef workingFolder = {}) {
  if (file != nullptr) {
    source::Location location = file->locate(pos);
    if (!workingFolder.empty())
      location.file.consume_front((workingFolder + "/").str());
    out << (location.file.empty() ? "??" : printable(location.file)) << ':' << location.line;
    if (location.column != 0)
      out << ':' << location.column;
    out << ": ";
  }

  for (const llvm::StringRef line : llvm::split(message, '\n'))
    out << printable(line) << '\n';
  if (file != nullptr)
    printExcerpt(out, *file, pos);
}

} // namespace

std::string fillIn(llvm::StringRef format, llvm::ArrayRef<std::string> arguments) {
  std::string result;
  while (!format.empty()) {
    const bool isSlot = format.size() >= 3 && format[0] == '{' && format[2] == '}' &&
                        static_cast<size_t>(format[1] - '0') < arguments.size();
    result += isSlot ? llvm::StringRef(arguments[format[1] - '0']) : format.take_front();
    format = format.drop_front(isSlot ? 3 : 1);
  }
  return result;
}

void exitWithError(const source::File &file, source::Pos pos, llvm::StringRef message) {
  printMessage(llvm::errs(), &file, pos, message);
  exitAtOnce();
}

Diagnostic &Diagnostics::add(Diagnostic diagnostic) {
  const std::scoped_lock lock(mutex);
  return reported.emplace_back(std::move(diagnostic));
}

bool Diagnostics::hasErrors() const {
  const std::scoped_lock lock(mutex);
  return !reported.empty();
}

void Diagnostics::print(llvm::raw_ostream &out, llvm::StringRef workingFolder) const {
  const std::scoped_lock lock(mutex);
  // Files get their positions in the order in which threads load them, so they are ordered by name.
  using Place = std::tuple<llvm::StringRef, source::Pos, size_t>;
  std::vector<std::pair<Place, const Diagnostic *>> sorted;
  for (const Diagnostic &diagnostic : reported) {
    const source::File *file = files.fileOf(diagnostic.pos);
    sorted.emplace_back(Place{file != nullptr ? file->name() : "", diagnostic.pos, sorted.size()},
                        &diagnostic);
  }
  llvm::sort(sorted, llvm::less_first());

  const Diagnostic *previous = nullptr;
  for (const Diagnostic *diagnostic : llvm::make_second_range(sorted)) {
    if (previous != nullptr && previous->pos == diagnostic->pos && previous->message == diagnostic->message)
      continue;
    previous = diagnostic;
    // Standard error has no buffer, so each error is put together first.
    std::string text;
    llvm::raw_string_ostream buffer(text);
    printMessage(buffer, files.fileOf(diagnostic->pos), diagnostic->pos, diagnostic->message, workingFolder);
    for (const Diagnostic::Related &note : diagnostic->notes)
      printMessage(buffer, files.fileOf(note.pos), note.pos, "note: " + note.message, workingFolder);
    out << text;
  }
}

} // namespace lowgo::diagnostics
