// Errors as data. Each is declared once, with typed arguments, beside its check:
//
//   constexpr Error<llvm::StringRef> unusedLabel{"unused-label", "label {0} defined and not used"};
//   diagnostics.report(label.pos, unusedLabel, label.text).note(other, declaredHere);
//
// An argument is a string, an integer, or anything with a function
// `std::string describe(const T &, const Wording &)` in its own namespace.
#pragma once

#include "diagnostics/Wording.h"
#include "source/Pos.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <deque>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace lowgo::source {
class File;
class FileSet;
} // namespace lowgo::source

namespace lowgo::diagnostics {

/// A kind of error. `{0}` to `{9}` in the format stand for the arguments; the name leads to its test.
template <class... Args> struct Error {
  const char *name;
  const char *format;
};

/// A kind of remark on a place that is related to an error.
template <class... Args> struct Note {
  const char *format;
};

std::string fillIn(llvm::StringRef format, llvm::ArrayRef<std::string> arguments);

template <class T> std::string argumentText(const T &value, const Wording &wording) {
  if constexpr (std::is_integral_v<T>)
    return std::to_string(value);
  else if constexpr (std::is_convertible_v<T, llvm::StringRef>)
    return llvm::StringRef(value).str();
  else
    return describe(value, wording);
}

/// Prints an error and ends the process with status 1, for the few that no pass could go on after.
[[noreturn]] void exitWithError(const source::File &file, source::Pos pos, llvm::StringRef message);

/// One reported error.
struct Diagnostic {
  struct Related {
    source::Pos pos;
    std::string message;
  };

  source::Pos pos; ///< May be nowhere.
  std::string message;
  Wording wording;
  std::vector<Related> notes;

  template <class... Args>
  Diagnostic &note(source::Pos where, const Note<Args...> &kind, const std::type_identity_t<Args> &...args) {
    notes.push_back({where, fillIn(kind.format, {argumentText<Args>(args, wording)...})});
    return *this;
  }
};

/// Collects the errors of one package. Thread-safe.
class Diagnostics {
public:
  /// Names from the package with the import path `homePackage` are printed unqualified.
  explicit Diagnostics(const source::FileSet &files, llvm::StringRef homePackage = {})
      : files(files), homePackage(homePackage) {}

  template <class... Args>
  Diagnostic &report(source::Pos pos, const Error<Args...> &kind, const std::type_identity_t<Args> &...args) {
    return report(Wording{homePackage}, pos, kind, args...);
  }
  template <class... Args>
  Diagnostic &report(const Wording &wording, source::Pos pos, const Error<Args...> &kind,
                     const std::type_identity_t<Args> &...args) {
    return add({pos, fillIn(kind.format, {argumentText<Args>(args, wording)...}), wording});
  }

  bool hasErrors() const;
  const source::FileSet &fileSet() const { return files; }

  /// Prints the errors in source order, without repeats: `file:line:column: message`, the line, a caret.
  /// Files below `workingFolder` are named from there.
  void print(llvm::raw_ostream &out, llvm::StringRef workingFolder = {}) const;

private:
  Diagnostic &add(Diagnostic diagnostic);

  const source::FileSet &files;
  std::string homePackage;
  mutable std::mutex mutex;
  std::deque<Diagnostic> reported;
};

} // namespace lowgo::diagnostics
