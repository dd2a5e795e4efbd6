// The questions that the parser answers by reading ahead of the current token, with a copy of the scanner.
#pragma once

#include "syntax/Scanner.h"

#include <llvm/ADT/DenseMap.h>

namespace lowgo::syntax {

class Lookahead {
public:
  explicit Lookahead(const Scanner &scanner) : scanner(scanner) {}

  /// The token after the current one.
  [[nodiscard]] Token next() const;

  /// At a name among fields or parameters: whether it is being declared, as in `a [2]int`, and is not itself
  /// the start of a type, as in `A[int]`.
  bool isNameBeforeType();

  /// At the bracket after a type's name: whether it opens type parameters, and not an array's length.
  [[nodiscard]] bool opensTypeParameters() const;

private:
  Token tokenAfterBrackets(Scanner &scout);

  const Scanner &scanner;
  /// For each `[` that a scout has passed, the token after its `]`. So nested ones are read ahead only once.
  llvm::DenseMap<std::uint32_t, Token> afterBrackets;
};

} // namespace lowgo::syntax
