// Mutations for Go source that mostly still parses. Changes of single bytes alone rarely get past the parser.
#include "diagnostics/Diagnostics.h"
#include "source/FileSet.h"
#include "syntax/Parse.h"

#include <llvm/ADT/StringExtras.h>

#include <random>

extern "C" size_t LLVMFuzzerMutate(char *data, size_t size,
                                   size_t room); // NOLINT(readability-identifier-naming)

using namespace lowgo;

namespace {

constexpr int maxAttempts = 12;

bool parses(llvm::StringRef text) {
  source::FileSet files;
  diagnostics::Diagnostics errors(files);
  syntax::parseFile(**files.add("input.go", text), syntax::ParseMode::Full, errors);
  return !errors.hasErrors();
}

/// The run of letters and digits, or else the line, around a random place.
llvm::StringRef somePiece(llvm::StringRef text, bool isWord, std::minstd_rand &random) {
  const auto belongs = [&](char character) { return isWord ? llvm::isAlnum(character) : character != '\n'; };
  size_t begin = random() % (text.size() + 1);
  while (begin > 0 && belongs(text[begin - 1]))
    --begin;
  return text.substr(begin).take_while(belongs);
}

std::string replacePiece(llvm::StringRef text, std::minstd_rand &random) {
  const bool isWord = random() % 3 != 0;
  const llvm::StringRef old = somePiece(text, isWord, random);
  return text.str().replace(old.data() - text.data(), old.size(), somePiece(text, isWord, random));
}

std::string changeBytes(llvm::StringRef text, size_t room) {
  std::string changed = text.str();
  changed.resize(room);
  changed.resize(LLVMFuzzerMutate(changed.data(), std::min(text.size(), room), room));
  return changed;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  const llvm::StringRef text(data, size);
  std::string changed;
  for (int attempt = 0; attempt < maxAttempts; ++attempt) {
    changed = random() % 3 == 0 ? replacePiece(text, random) : changeBytes(text, room);
    if (changed != text && parses(changed))
      break;
  }
  return changed.copy(data, room);
}
