// Reports for people to read, in which users' text can do nothing to the terminal.
#pragma once

#include "ir/Places.h"

namespace lowgo::inspect {

class Terminal {
public:
  /// Files below `workingFolder` are named from there.
  Terminal(llvm::raw_ostream &out, llvm::StringRef workingFolder)
      : out(out), folderPrefix((workingFolder + "/").str()) {}

  /// "file:line:column"
  [[nodiscard]] std::string spell(const ir::Place &place) const;

  /// As a compiler's message, `file:line:column: label: text`, and below it the source line.
  void printAt(const ir::Place &place, llvm::StringRef label, llvm::StringRef text,
               llvm::raw_ostream::Colors color = llvm::raw_ostream::SAVEDCOLOR);
  void printIndented(const llvm::Twine &text) { printLine("\t" + text); }
  void printLine(const llvm::Twine &text = "");

private:
  void write(llvm::StringRef text);

  llvm::raw_ostream &out;
  std::string folderPrefix;
};

} // namespace lowgo::inspect
